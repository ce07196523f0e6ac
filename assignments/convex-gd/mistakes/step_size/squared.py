"""Stops at the step's square."""


def step_size(B, L, T):
    return B**2 / (L**2 * T)
