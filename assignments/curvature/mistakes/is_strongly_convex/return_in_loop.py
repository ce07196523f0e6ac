"""Answers after the first pair."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if f(y) < f(x) + grad(x) @ (y - x) + alpha / 2 * np.sum((y - x) ** 2) - 1e-8:
            return False
        return True
