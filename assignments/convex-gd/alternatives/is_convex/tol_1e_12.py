"""Uses the tightest tolerance allowed and writes the mixture as x + t (y - x)."""

import numpy as np


def is_convex(f, lo, hi):
    rng = np.random.default_rng()
    for _ in range(1000):
        x, y = rng.uniform(lo, hi, size=(2, len(lo)))
        t = rng.random()
        fx = f(x)
        if f(x + t * (y - x)) - (fx + t * (f(y) - fx)) > 1e-12:
            return False
    return True
