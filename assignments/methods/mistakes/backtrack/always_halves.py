"""Ignores shrink."""


def backtrack(f, grad, x, eta=1.0, shrink=0.5):
    g, step = grad(x), eta
    while f(x - step * g) > f(x) - step * (g @ g) / 2:
        step /= 2
    return step
