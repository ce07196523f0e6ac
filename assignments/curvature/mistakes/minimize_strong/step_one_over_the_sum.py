"""Leaves the 2 out of the best step."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x = x - grad(x) / (alpha + L)
    return x
