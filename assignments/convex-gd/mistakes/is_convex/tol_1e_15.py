"""A tolerance of 1e-15 is below the round-off in values of a few hundred."""

import numpy as np


def is_convex(f, lo, hi):
    X, Y = np.random.uniform(lo, hi, (2, 500, len(lo)))
    return all(f((x + y) / 2) - (f(x) + f(y)) / 2 <= 1e-15 for x, y in zip(X, Y))
