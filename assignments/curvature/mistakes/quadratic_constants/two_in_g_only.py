"""Takes H for the Hessian, and gets the gradient right."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvalsh(H)
    alpha, L = values[0], values[-1]
    return alpha, L, 2 * L * R
