"""Squares eta along with L."""


def regret_bound(B, L, eta, T):
    return B**2 / (2 * eta) + T * (eta * L) ** 2 / 2
