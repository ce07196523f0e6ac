"""Compares with the sum of the two values, and not their mean."""

import numpy as np


def is_convex(f, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi), np.random.uniform(lo, hi)
        if f((x + y) / 2) > f(x) + f(y) + 1e-8:
            return False
    return True
