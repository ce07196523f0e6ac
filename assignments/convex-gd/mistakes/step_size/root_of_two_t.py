"""Lets one of the bound's halves into the step."""


def step_size(B, L, T):
    return B / (L * (2 * T) ** 0.5)
