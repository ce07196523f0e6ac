"""Returns the step before the one that will do."""


def backtrack(f, grad, x, eta=1.0, shrink=0.5):
    g, step = grad(x), eta
    while f(x - step * g) > f(x) - step * (g @ g) / 2:
        step *= shrink
    return min(step / shrink, eta)
