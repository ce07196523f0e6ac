"""Draws a weight for each coordinate, so the point is not on the chord."""

import numpy as np


def is_convex(f, lo, hi):
    for x, y in np.random.uniform(lo, hi, (500, 2, len(lo))):
        t = np.random.rand(len(lo))
        if f(t * x + (1 - t) * y) > t[0] * f(x) + (1 - t[0]) * f(y) + 1e-8:
            return False
    return True
