"""Multiplies by L."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x = x - L * grad(x)
    return x
