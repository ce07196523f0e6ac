"""Steps by 1 / (2 L)."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x = x - grad(x) / (2 * L)
    return x
