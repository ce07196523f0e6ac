"""Subtracts the tolerance, which demands strict convexity."""

import numpy as np


def is_convex(f, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if f((x + y) / 2) > (f(x) + f(y)) / 2 - 1e-9:
            return False
    return True
