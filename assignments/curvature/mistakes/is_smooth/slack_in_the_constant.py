"""Allows the constant 5% more."""

import numpy as np


def is_smooth(grad, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if np.linalg.norm(grad(x) - grad(y)) > 1.05 * L * np.linalg.norm(x - y):
            return False
    return True
