"""Swaps B and L."""


def regret_bound(B, L, eta, T):
    return L**2 / (2 * eta) + eta * T * B**2 / 2
