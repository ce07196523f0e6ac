"""Takes T - 1 steps."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(1, T):
        x = x - grad(x) / L
    return x
