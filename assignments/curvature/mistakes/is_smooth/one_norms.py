"""Measures both sides in the 1-norm."""

import numpy as np


def is_smooth(grad, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if abs(grad(x) - grad(y)).sum() > L * abs(x - y).sum() + 1e-8:
            return False
    return True
