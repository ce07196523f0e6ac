"""Takes the eigenvalues of eigvals to be sorted."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvals(H).real
    alpha, L = 2 * values[0], 2 * values[-1]
    return alpha, L, L * R
