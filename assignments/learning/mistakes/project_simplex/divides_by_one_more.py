"""Adds 1 to a count that already starts at 1."""

import numpy as np


def project_simplex(x):
    u = np.sort(x)[::-1]
    shifts = (np.cumsum(u) - 1) / np.arange(1, len(x) + 1)
    count = np.sum(u > shifts)
    shift = (u[:count].sum() - 1) / (count + 1)
    return np.maximum(x - shift, 0)
