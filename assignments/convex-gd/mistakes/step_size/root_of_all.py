"""Takes the root of B and L too."""


def step_size(B, L, T):
    return (B / (L * T)) ** 0.5
