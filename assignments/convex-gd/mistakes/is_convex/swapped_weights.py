"""Weights the values the opposite way round from the points."""

import numpy as np


def is_convex(f, lo, hi):
    rng = np.random.default_rng()
    for _ in range(500):
        x, y, t = rng.uniform(lo, hi), rng.uniform(lo, hi), rng.random()
        if f(x + t * (y - x)) > t * f(x) + (1 - t) * f(y) + 1e-8:
            return False
    return True
