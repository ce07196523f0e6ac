"""Converts the limits to scalars, so it works only when d = 1."""

import numpy as np


def is_convex(f, lo, hi):
    grid = np.linspace(lo.item(), hi.item(), 401)
    values = [f(np.array([t])) for t in grid]
    return bool(np.diff(values, 2).min() >= -1e-10)
