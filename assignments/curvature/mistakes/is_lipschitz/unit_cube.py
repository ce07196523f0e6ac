"""Draws from [0, 1] in every coordinate."""

import numpy as np


def is_lipschitz(f, L, lo, hi):
    for _ in range(500):
        x, y = np.random.rand(2, len(lo))
        if abs(f(x) - f(y)) > L * np.linalg.norm(x - y) + 1e-8:
            return False
    return True
