"""Lets the step shrink like 1 / sqrt(t)."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for t in range(1, T + 1):
        x = x - grad(x) / (L * t**0.5)
    return x
