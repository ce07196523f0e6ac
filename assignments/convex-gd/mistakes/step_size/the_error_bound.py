"""Returns the bound on the error."""


def step_size(B, L, T):
    return L * B / T**0.5
