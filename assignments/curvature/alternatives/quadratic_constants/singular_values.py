"""Uses singular values, and returns an array."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.svd(H + H.T, compute_uv=False)
    return np.array([values[-1], values[0], R * values[0]])
