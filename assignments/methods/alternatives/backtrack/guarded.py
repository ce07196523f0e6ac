"""Gives up after 20 tries, and forgives rounding."""


def backtrack(f, grad, x, eta=1.0, shrink=0.5):
    g, step = grad(x), eta
    for _ in range(20):
        if f(x - step * g) <= f(x) - step * (g @ g) / 2 + 1e-9:
            break
        step *= shrink
    return step
