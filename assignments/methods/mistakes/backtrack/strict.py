"""Refuses equality."""


def backtrack(f, grad, x, eta=1.0, shrink=0.5):
    g, step = grad(x), eta
    for _ in range(100):
        if f(x - step * g) < f(x) - step * (g @ g) / 2:
            break
        step *= shrink
    return step
