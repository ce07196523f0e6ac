"""Counts T - 1 steps."""


def step_size(B, L, T):
    return B / (L * max(T - 1, 1) ** 0.5)
