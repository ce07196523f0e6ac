"""Takes the rate for the step."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x = x - alpha / L * grad(x)
    return x
