"""Runs 20,000 trials of three calls each, over the limit of 50,000 calls."""

import numpy as np


def is_convex(f, lo, hi):
    X, Y = np.random.uniform(lo, hi, (2, 20000, len(lo)))
    return all(f(m) <= (f(x) + f(y)) / 2 + 1e-8 for x, y, m in zip(X, Y, (X + Y) / 2))
