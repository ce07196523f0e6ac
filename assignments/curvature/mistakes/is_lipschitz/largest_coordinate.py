"""Measures distance by the largest coordinate."""

import numpy as np


def is_lipschitz(f, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if abs(f(x) - f(y)) > L * np.abs(x - y).max() + 1e-8:
            return False
    return True
