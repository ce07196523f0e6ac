"""Drops the half from the distance's term."""


def regret_bound(B, L, eta, T):
    return B**2 / eta + eta * T * L**2 / 2
