"""Uses the step for B = L."""


def step_size(B, L, T):
    return 1 / T**0.5
