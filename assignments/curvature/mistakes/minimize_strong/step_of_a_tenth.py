"""Steps by 0.1, whatever f is."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x = x - 0.1 * grad(x)
    return x
