"""Draws from [0, 1] in every coordinate."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    for _ in range(500):
        x, y = np.random.rand(2, len(lo))
        if f(y) < f(x) + grad(x) @ (y - x) + alpha / 2 * np.sum((y - x) ** 2) - 1e-8:
            return False
    return True
