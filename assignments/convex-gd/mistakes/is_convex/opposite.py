"""Returns whether a bad chord was found."""

import numpy as np


def is_convex(f, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi), np.random.uniform(lo, hi)
        if f((x + y) / 2) > (f(x) + f(y)) / 2 + 1e-8:
            return True
    return False
