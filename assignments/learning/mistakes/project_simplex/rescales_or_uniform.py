"""Clips and rescales, and falls back on equal entries."""

import numpy as np


def project_simplex(x):
    z = np.maximum(x, 0)
    return z / z.sum() if z.any() else np.full(len(x), 1 / len(x))
