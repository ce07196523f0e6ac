"""Draws exactly the promised 500 trials from an unseeded generator."""

import numpy as np


def is_convex(f, lo, hi):
    rng = np.random.default_rng()
    for _ in range(500):
        x, y, lam = rng.uniform(lo, hi), rng.uniform(lo, hi), rng.random()
        if f(lam * x + (1 - lam) * y) > lam * f(x) + (1 - lam) * f(y) + 1e-8:
            return False
    return True
