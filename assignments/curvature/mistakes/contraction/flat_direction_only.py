"""Considers only the least curvature."""


def contraction(alpha, L, eta):
    return abs(1 - eta * alpha)
