"""Bisects 40 times, from the widest bracket that the promises call for."""

import numpy as np


def project_simplex(x):
    lo, hi = -101.0, 100.0
    for _ in range(40):
        shift = (lo + hi) / 2
        if np.maximum(x - shift, 0).sum() > 1:
            lo = shift
        else:
            hi = shift
    return np.maximum(x - shift, 0)
