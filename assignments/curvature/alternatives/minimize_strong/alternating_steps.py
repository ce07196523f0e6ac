"""Varies the step within the range that meets the bound."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for t in range(T):
        x = x - (2 / (alpha + L) if t % 2 else 1 / L) * grad(x)
    return x
