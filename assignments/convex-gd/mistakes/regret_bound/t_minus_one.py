"""Counts T - 1 steps."""


def regret_bound(B, L, eta, T):
    return B**2 / (2 * eta) + eta * (T - 1) * L**2 / 2
