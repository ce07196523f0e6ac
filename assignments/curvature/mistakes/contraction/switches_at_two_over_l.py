"""Changes formula at 2 / L."""


def contraction(alpha, L, eta):
    return abs(1 - eta * alpha) if eta <= 2 / L else eta * L - 1
