"""Moves one coordinate at a time."""

import numpy as np


def is_convex(f, lo, hi):
    for x, y in np.random.uniform(lo, hi, (500, 2, len(lo))):
        y = np.where(np.arange(len(lo)) == np.random.randint(len(lo)), y, x)
        if f((x + y) / 2) > (f(x) + f(y)) / 2 + 1e-8:
            return False
    return True
