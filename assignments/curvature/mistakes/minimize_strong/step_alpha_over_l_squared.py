"""Takes the step of a looser analysis."""


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        x = x - alpha / L**2 * grad(x)
    return x
