"""Returns True inside the loop, after the first trial."""

import numpy as np


def is_convex(f, lo, hi):
    rng = np.random.default_rng()
    for _ in range(1000):
        x, y, t = rng.uniform(lo, hi), rng.uniform(lo, hi), rng.random()
        if f(t * x + (1 - t) * y) > t * f(x) + (1 - t) * f(y) + 1e-8:
            return False
        else:
            return True
