"""Overwrites the flag on every trial, so only the last one counts."""

import numpy as np


def is_convex(f, lo, hi):
    convex = True
    for x, y in np.random.uniform(lo, hi, (500, 2, len(lo))):
        convex = f((x + y) / 2) <= (f(x) + f(y)) / 2 + 1e-8
    return convex
