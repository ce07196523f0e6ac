"""Returns only the final point."""


def descend(grad, x0, L, T):
    x = x0
    for _ in range(T):
        x = x - grad(x) / L
    return x
