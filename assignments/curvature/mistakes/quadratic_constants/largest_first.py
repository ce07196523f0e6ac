"""Takes the eigenvalues to come largest first."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvalsh(H)
    alpha, L = 2 * values[-1], 2 * values[0]
    return alpha, L, L * R
