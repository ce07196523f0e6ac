"""Gives the rate for a step of 1 / L."""


def contraction(alpha, L, eta):
    return 1 - alpha / L
