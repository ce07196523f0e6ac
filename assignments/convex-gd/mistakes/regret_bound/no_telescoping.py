"""Counts the distance in every step."""


def regret_bound(B, L, eta, T):
    return T * (B**2 / (2 * eta) + eta * L**2 / 2)
