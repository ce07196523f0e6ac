"""Draws one end of its chords before the loop."""

import numpy as np


def is_convex(f, lo, hi):
    rng = np.random.default_rng(1)
    x = rng.uniform(lo, hi)
    for _ in range(1000):
        y, t = rng.uniform(lo, hi), rng.uniform()
        chord = t * f(x) + (1 - t) * f(y)
        if f(t * x + (1 - t) * y) > chord + 1e-8:
            return False
    return True
