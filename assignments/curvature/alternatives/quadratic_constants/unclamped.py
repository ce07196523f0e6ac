"""Leaves the rounding error in a zero eigenvalue."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvalsh(2 * H)
    return values.min(), values.max(), values.max() * R
