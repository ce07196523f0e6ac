"""Asks for 5% less than the constant."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if (grad(x) - grad(y)) @ (x - y) < 0.95 * alpha * np.sum((x - y) ** 2):
            return False
    return True
