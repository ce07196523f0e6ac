"""Compares each entry of the change with the same entry of the move."""

import numpy as np


def is_smooth(grad, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if (abs(grad(x) - grad(y)) > L * abs(x - y) + 1e-8).any():
            return False
    return True
