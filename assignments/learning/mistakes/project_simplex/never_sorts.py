"""Leaves out the sort."""

import numpy as np


def project_simplex(x):
    u = x
    shifts = (np.cumsum(u) - 1) / np.arange(1, len(x) + 1)
    shift = shifts[u > shifts][-1]
    return np.maximum(x - shift, 0)
