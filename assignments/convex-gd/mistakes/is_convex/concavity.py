"""Tests concavity."""

import numpy as np


def is_convex(f, lo, hi):
    for _ in range(800):
        a, b = np.random.uniform(lo, hi), np.random.uniform(lo, hi)
        if f((a + b) / 2) < (f(a) + f(b)) / 2 - 1e-7:
            return False
    return True
