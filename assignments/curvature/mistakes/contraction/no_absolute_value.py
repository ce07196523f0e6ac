"""Compares the two factors with their signs."""


def contraction(alpha, L, eta):
    return max(1 - eta * alpha, 1 - eta * L)
