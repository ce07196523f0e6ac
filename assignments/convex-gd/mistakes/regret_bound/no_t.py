"""Counts the gradient's term once."""


def regret_bound(B, L, eta, T):
    return B**2 / (2 * eta) + eta * L**2 / 2
