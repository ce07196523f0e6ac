"""Tests whether f is bounded by L."""

import numpy as np


def is_lipschitz(f, L, lo, hi):
    for _ in range(500):
        x = np.random.uniform(lo, hi)
        if abs(f(x)) > L + 1e-8:
            return False
    return True
