"""Has no tolerance, so round-off rejects affine functions."""

import numpy as np


def is_convex(f, lo, hi):
    rng = np.random.default_rng()
    for _ in range(1000):
        x, y, t = rng.uniform(lo, hi), rng.uniform(lo, hi), rng.random()
        if f(t * x + (1 - t) * y) > t * f(x) + (1 - t) * f(y):
            return False
    return True
