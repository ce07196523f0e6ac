"""Uses a form that holds only for convex functions."""

import numpy as np


def is_smooth(grad, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        change = grad(x) - grad(y)
        if change @ change > L * change @ (x - y) + 1e-8:
            return False
    return True
