"""Squares the step along with the gradient."""


def backtrack(f, grad, x, eta=1.0, shrink=0.5):
    g, step = grad(x), eta
    while f(x - step * g) > f(x) - step**2 * (g @ g) / 2:
        step *= shrink
    return step
