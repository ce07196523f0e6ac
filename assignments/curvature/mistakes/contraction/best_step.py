"""Gives the rate for the best step."""


def contraction(alpha, L, eta):
    return (L - alpha) / (L + alpha)
