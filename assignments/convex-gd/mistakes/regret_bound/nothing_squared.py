"""Squares neither B nor L."""


def regret_bound(B, L, eta, T):
    return B / (2 * eta) + eta * T * L / 2
