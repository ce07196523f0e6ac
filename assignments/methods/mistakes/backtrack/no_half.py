"""Asks for twice the decrease."""


def backtrack(f, grad, x, eta=1.0, shrink=0.5):
    g, step = grad(x), eta
    while step > 1e-12 and f(x - step * g) > f(x) - step * (g @ g):
        step *= shrink
    return step
