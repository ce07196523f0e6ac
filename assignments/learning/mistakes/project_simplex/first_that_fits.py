"""Takes the first count that fits."""

import numpy as np


def project_simplex(x):
    u = np.sort(x)[::-1]
    shifts = (np.cumsum(u) - 1) / np.arange(1, len(x) + 1)
    shift = shifts[u > shifts][0]
    return np.maximum(x - shift, 0)
