"""Takes every gradient at x0."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x = x - grad(x0) / L
    return x
