"""Uses the steps for functions that are not smooth."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for t in range(1, T + 1):
        x = x - grad(x) / (alpha * t)
    return x
