"""Writes if for while."""


def backtrack(f, grad, x, eta=1.0, shrink=0.5):
    g, step = grad(x), eta
    if f(x - step * g) > f(x) - step * (g @ g) / 2:
        step *= shrink
    return step
