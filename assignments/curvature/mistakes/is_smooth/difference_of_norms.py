"""Compares the gradients' lengths."""

import numpy as np


def is_smooth(grad, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        change = np.linalg.norm(grad(x)) - np.linalg.norm(grad(y))
        if abs(change) > L * np.linalg.norm(x - y) + 1e-8:
            return False
    return True
