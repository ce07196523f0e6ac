"""Considers only the greatest curvature, with its sign."""


def contraction(alpha, L, eta):
    return 1 - eta * L
