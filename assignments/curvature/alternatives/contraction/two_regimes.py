"""Splits at the best step."""


def contraction(alpha, L, eta):
    return 1 - eta * alpha if eta <= 2 / (alpha + L) else eta * L - 1
