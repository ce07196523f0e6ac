"""Forgives one percent of the chord's height."""

import numpy as np


def is_convex(f, lo, hi):
    rng = np.random.default_rng(0)
    for _ in range(1000):
        x, y, t = rng.uniform(lo, hi), rng.uniform(lo, hi), rng.uniform()
        chord = t * f(x) + (1 - t) * f(y)
        if f(t * x + (1 - t) * y) > chord + 1e-8 + 0.01 * abs(chord):
            return False
    return True
