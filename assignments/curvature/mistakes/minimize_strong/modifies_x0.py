"""Updates the caller's array."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x -= grad(x) / L
    return x
