"""T**1/2 is T/2, not the root."""


def step_size(B, L, T):
    return B / (L * T**1 / 2)
