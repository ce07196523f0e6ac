"""Leaves out T."""


def step_size(B, L, T):
    return B / L
