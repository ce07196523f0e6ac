"""Missing brackets multiply by sqrt(T) instead of dividing."""

import math


def step_size(B, L, T):
    return B / L * math.sqrt(T)
