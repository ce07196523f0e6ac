"""Never calls f, and uses the least tolerance allowed."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if (grad(x) - grad(y)) @ (x - y) < alpha * np.sum((x - y) ** 2) - 1e-10:
            return False
    return True
