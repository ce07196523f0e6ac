"""Uses the first coordinate's bounds for all of them."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo[0], hi[0], (2, len(lo)))
        if f(y) < f(x) + grad(x) @ (y - x) + alpha / 2 * np.sum((y - x) ** 2) - 1e-8:
            return False
    return True
