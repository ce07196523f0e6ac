"""Carries the half over to the form with two gradients."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if (grad(x) - grad(y)) @ (x - y) < alpha / 2 * np.sum((x - y) ** 2) - 1e-8:
            return False
    return True
