"""Shifts, clips once, and divides by the sum."""

import numpy as np


def project_simplex(x):
    z = np.maximum(x - (x.sum() - 1) / len(x), 0)
    return z / z.sum()
