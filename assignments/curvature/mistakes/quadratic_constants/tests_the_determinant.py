"""Calls H singular when its determinant is small."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvalsh(2 * H)
    alpha = 0.0 if abs(np.linalg.det(H)) < 1e-10 else values[0]
    return alpha, values[-1], values[-1] * R
