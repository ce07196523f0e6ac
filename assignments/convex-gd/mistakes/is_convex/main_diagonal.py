"""Checks only the segment from lo to hi."""

import numpy as np


def is_convex(f, lo, hi):
    values = [f(p) for p in np.linspace(lo, hi, 201)]
    return bool(np.all(np.diff(values, 2) >= -1e-9))
