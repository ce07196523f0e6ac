"""Takes the longest step that still meets the bound."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x = x - (2 - alpha / L) / L * grad(x)
    return x
