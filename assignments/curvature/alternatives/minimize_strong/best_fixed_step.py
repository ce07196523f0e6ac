"""Steps by 2 / (alpha + L)."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x = x - 2 / (alpha + L) * grad(x)
    return x
