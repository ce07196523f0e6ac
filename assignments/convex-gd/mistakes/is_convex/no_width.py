"""Draws from a unit cube at lo."""

import numpy as np


def is_convex(f, lo, hi):
    for _ in range(500):
        x, y = lo + np.random.rand(2, len(lo))
        if f((x + y) / 2) > (f(x) + f(y)) / 2 + 1e-8:
            return False
    return True
