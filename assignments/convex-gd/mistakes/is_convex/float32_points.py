"""Holds the points in float32, so the midpoint is off by more than the tolerance."""

import numpy as np


def is_convex(f, lo, hi):
    for x, y in np.random.uniform(lo, hi, (500, 2, len(lo))).astype(np.float32):
        if f((x + y) / 2) > (f(x) + f(y)) / 2 + 1e-9:
            return False
    return True
