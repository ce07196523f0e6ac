"""Counts T + 1 iterates instead of T steps."""

import math


def step_size(B, L, T):
    return B / (L * math.sqrt(T + 1))
