"""Reseeds NumPy's global generator on every call and prints its counterexample."""

import numpy as np


def is_convex(f, lo, hi):
    np.random.seed(2718)
    for trial in range(1000):
        x, y, t = np.random.uniform(lo, hi), np.random.uniform(lo, hi), np.random.rand()
        if f(t * x + (1 - t) * y) > t * f(x) + (1 - t) * f(y) + 1e-6:
            print("trial", trial, "breaks Jensen:", x, y, t)
            return False
    print("looks convex")
    return True
