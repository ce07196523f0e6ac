"""Drori and Taylor's averaging method."""


def minimize(f, grad, x0, B, L, T):
    x = x0
    s = 0 * x0
    for i in range(1, T + 1):
        s = s + grad(x)
        x = (i * x + x0 - B / L / (T + 1) ** 0.5 * s) / (i + 1)
    return x
