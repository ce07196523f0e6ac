"""Loses one of the bound's halves."""


def step_size(B, L, T):
    return B / L * (2 / T) ** 0.5
