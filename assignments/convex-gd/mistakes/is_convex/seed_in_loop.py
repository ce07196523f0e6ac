"""Reseeds inside the loop, so all the trials are the same trial."""

import numpy as np


def is_convex(f, lo, hi):
    for _ in range(500):
        rng = np.random.default_rng(0)
        x, y, t = rng.uniform(lo, hi), rng.uniform(lo, hi), rng.random()
        if f(t * x + (1 - t) * y) > t * f(x) + (1 - t) * f(y) + 1e-8:
            return False
    return True
