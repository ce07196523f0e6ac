"""Keeps a half from the bound."""


def step_size(B, L, T):
    return B / (2 * L * T**0.5)
