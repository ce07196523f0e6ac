"""Leaves the 2 out of alpha."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvalsh(H)
    alpha, L = values[0], 2 * values[-1]
    return alpha, L, L * R
