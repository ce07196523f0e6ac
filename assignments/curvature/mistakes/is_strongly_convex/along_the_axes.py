"""Moves one coordinate at a time."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    for _ in range(500):
        x = np.random.uniform(lo, hi)
        y, i = x.copy(), np.random.randint(len(lo))
        y[i] = np.random.uniform(lo[i], hi[i])
        if f(y) < f(x) + grad(x) @ (y - x) + alpha / 2 * np.sum((y - x) ** 2) - 1e-8:
            return False
    return True
