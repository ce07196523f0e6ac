"""Shifts to a sum of 1, and then clips once."""

import numpy as np


def project_simplex(x):
    return np.maximum(x - (x.sum() - 1) / len(x), 0)
