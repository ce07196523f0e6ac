"""Uses a fixed grid of weights that includes 0, 1/2 and 1, and clips into the box."""

import numpy as np


def is_convex(f, lo, hi):
    rng = np.random.default_rng()
    for _ in range(500):
        x, y = rng.uniform(lo, hi), rng.uniform(lo, hi)
        fx, fy = f(x), f(y)
        for t in (0.0, 0.25, 0.5, 0.75, 1.0):
            if f(np.clip(t * x + (1 - t) * y, lo, hi)) > t * fx + (1 - t) * fy + 1e-9:
                return False
    return True
