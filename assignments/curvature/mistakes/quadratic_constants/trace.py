"""Adds up the eigenvalues for L."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvalsh(H)
    alpha, L = 2 * values[0], 2 * np.trace(H)
    return alpha, L, L * R
