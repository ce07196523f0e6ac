"""Steps by 2 / L, the edge of stability."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x = x - 2 / L * grad(x)
    return x
