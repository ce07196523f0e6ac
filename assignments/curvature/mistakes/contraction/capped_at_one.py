"""Assumes that a step never makes things worse."""


def contraction(alpha, L, eta):
    return min(1.0, max(abs(1 - eta * alpha), abs(1 - eta * L)))
