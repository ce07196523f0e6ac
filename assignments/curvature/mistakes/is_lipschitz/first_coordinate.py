"""Measures distance along the first coordinate."""

import numpy as np


def is_lipschitz(f, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if abs(f(x) - f(y)) > L * abs(x[0] - y[0]) + 1e-8:
            return False
    return True
