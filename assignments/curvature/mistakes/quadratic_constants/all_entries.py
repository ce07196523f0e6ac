"""Reads the entries in place of the eigenvalues."""

import numpy as np


def quadratic_constants(H, R):
    values = np.sort(H, axis=None)
    alpha, L = 2 * values[0], 2 * values[-1]
    return alpha, L, L * R
