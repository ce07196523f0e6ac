"""Bisects only ten times."""

import numpy as np


def project_simplex(x):
    lo, hi = x.max() - 1, x.max()
    for _ in range(10):
        shift = (lo + hi) / 2
        if np.maximum(x - shift, 0).sum() > 1:
            lo = shift
        else:
            hi = shift
    return np.maximum(x - shift, 0)
