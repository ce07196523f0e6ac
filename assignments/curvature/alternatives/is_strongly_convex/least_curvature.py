"""Estimates the best constant, and returns a NumPy bool."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    pairs = np.random.default_rng().uniform(lo, hi, (500, 2, len(lo)))
    ratios = [(f(y) - f(x) - grad(x) @ (y - x)) / np.sum((y - x) ** 2) for x, y in pairs]
    return 2 * np.min(ratios) >= alpha - 1e-4
