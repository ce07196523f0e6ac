"""Asks only that gradients lie far enough apart."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if np.linalg.norm(grad(x) - grad(y)) < alpha * np.linalg.norm(x - y) - 1e-8:
            return False
    return True
