"""Puts L under the root."""


def step_size(B, L, T):
    return B / (L * T) ** 0.5
