"""Scales the chord's height, which lowers it where f is negative."""

import numpy as np


def is_convex(f, lo, hi):
    rng = np.random.default_rng(0)
    for _ in range(1000):
        x, y, t = rng.uniform(lo, hi), rng.uniform(lo, hi), rng.uniform()
        chord = t * f(x) + (1 - t) * f(y)
        if f(t * x + (1 - t) * y) > chord * (1 + 1e-8):
            return False
    return True
