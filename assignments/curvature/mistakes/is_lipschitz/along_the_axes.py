"""Moves one coordinate at a time."""

import numpy as np


def is_lipschitz(f, L, lo, hi):
    for _ in range(500):
        x = np.random.uniform(lo, hi)
        y, i = x.copy(), np.random.randint(len(lo))
        y[i] = np.random.uniform(lo[i], hi[i])
        if abs(f(x) - f(y)) > L * np.linalg.norm(x - y) + 1e-8:
            return False
    return True
