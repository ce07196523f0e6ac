"""Uses the first coordinate's bounds for all of them."""

import numpy as np


def is_lipschitz(f, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo[0], hi[0], (2, len(lo)))
        if abs(f(x) - f(y)) > L * np.linalg.norm(x - y) + 1e-8:
            return False
    return True
