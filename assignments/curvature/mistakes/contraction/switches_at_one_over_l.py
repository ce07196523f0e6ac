"""Changes formula at 1 / L."""


def contraction(alpha, L, eta):
    return 1 - eta * alpha if eta <= 1 / L else eta * L - 1
