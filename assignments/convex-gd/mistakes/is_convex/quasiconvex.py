"""Compares with the larger end value, which tests quasi-convexity."""

import numpy as np


def is_convex(f, lo, hi):
    for x, y in np.random.uniform(lo, hi, (500, 2, len(lo))):
        if f((x + y) / 2) > max(f(x), f(y)) + 1e-8:
            return False
    return True
