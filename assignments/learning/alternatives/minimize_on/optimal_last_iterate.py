"""Shrinks its steps linearly, which makes the last iterate meet the bound."""


def minimize_on(f, grad, project, x0, D, L, T):
    x = x0
    for t in range(T):
        x = project(x - D / L * (T - t) / (T + 1) ** 1.5 * grad(x))
    return x
