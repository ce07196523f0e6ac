"""Gives the factor for the squared distance."""


def contraction(alpha, L, eta):
    return max(abs(1 - eta * alpha), abs(1 - eta * L)) ** 2
