"""Clips at 0 and divides by the sum."""

import numpy as np


def project_simplex(x):
    z = np.maximum(x, 0)
    return z / z.sum()
