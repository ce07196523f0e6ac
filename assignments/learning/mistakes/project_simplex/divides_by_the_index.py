"""Divides by the index, and not by the count."""

import numpy as np


def project_simplex(x):
    u = np.sort(x)[::-1]
    shifts = (np.cumsum(u) - 1) / np.arange(1, len(x) + 1)
    k = np.flatnonzero(u > shifts)[-1]
    shift = (u[: k + 1].sum() - 1) / k
    return np.maximum(x - shift, 0)
