"""Takes a quarter of each side for the box's half-width."""

import numpy as np


def is_convex(f, lo, hi):
    rng = np.random.default_rng(0)
    lo, hi = lo + (hi - lo) / 4, hi - (hi - lo) / 4
    for _ in range(1000):
        x, y, t = rng.uniform(lo, hi), rng.uniform(lo, hi), rng.uniform()
        chord = t * f(x) + (1 - t) * f(y)
        if f(t * x + (1 - t) * y) > chord + 1e-8:
            return False
    return True
