"""Clips to the range from 0 to 1."""

import numpy as np


def project_simplex(x):
    return np.clip(x, 0, 1)
