"""Draws one random number for all of a point's coordinates."""

import numpy as np


def is_convex(f, lo, hi):
    for _ in range(500):
        x, y = lo + (hi - lo) * np.random.rand(2, 1)
        if f((x + y) / 2) > (f(x) + f(y)) / 2 + 1e-8:
            return False
    return True
