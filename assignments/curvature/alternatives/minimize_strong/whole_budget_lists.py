"""Takes T + 1 steps, on lists."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0.tolist()
    for _ in range(T + 1):
        x = [entry - slope / L for entry, slope in zip(x, grad(x))]
    return x
