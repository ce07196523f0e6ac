"""Bounds a numerical gradient, whose steps stay within 1e-6 of the box."""

import numpy as np


def is_lipschitz(f, L, lo, hi):
    steps = 1e-6 * np.eye(len(lo))
    for _ in range(500):
        x = np.random.uniform(lo, hi)
        if np.linalg.norm([f(x + h) - f(x - h) for h in steps]) / 2e-6 > L + 1e-4:
            return False
    return True
