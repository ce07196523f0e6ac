"""Squares both sides, with the loosest tolerances allowed."""

import numpy as np


def is_lipschitz(f, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if (f(x) - f(y)) ** 2 > L**2 * np.sum((x - y) ** 2) * (1 + 1e-4) + 1e-4:
            return False
    return True
