"""Evaluates all x, then all y, then all mixtures, on strided views, and returns a NumPy bool."""

import numpy as np


def is_convex(f, lo, hi):
    n = 800
    rng = np.random.default_rng()
    X, Y = lo[:, None] + (hi - lo)[:, None] * rng.random((2, len(lo), n))
    t = rng.random(n)
    fx, fy, fz = (np.apply_along_axis(f, 0, P) for P in (X, Y, t * X + (1 - t) * Y))
    return ~np.any(fz > t * fx + (1 - t) * fy + 1e-6)
