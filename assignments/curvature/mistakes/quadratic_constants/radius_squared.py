"""Squares the radius."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvalsh(H)
    alpha, L = 2 * values[0], 2 * values[-1]
    return alpha, L, L * R**2
