"""Considers only the greatest curvature."""


def contraction(alpha, L, eta):
    return abs(1 - eta * L)
