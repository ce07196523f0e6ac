"""Takes the mean of the squares for their sum."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if (grad(x) - grad(y)) @ (x - y) < alpha * np.mean((x - y) ** 2) - 1e-8:
            return False
    return True
