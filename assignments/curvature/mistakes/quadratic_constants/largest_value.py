"""Gives the largest value on the ball for the largest slope."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvalsh(2 * H)
    return values[0], values[-1], values[-1] * R**2 / 2
