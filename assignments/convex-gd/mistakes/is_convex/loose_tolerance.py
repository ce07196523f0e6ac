"""Forgives violations of up to 0.01."""

import numpy as np


def is_convex(f, lo, hi):
    for x, y in np.random.uniform(lo, hi, (500, 2, len(lo))):
        if f((x + y) / 2) > (f(x) + f(y)) / 2 + 1e-2:
            return False
    return True
