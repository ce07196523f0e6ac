"""Uses NumPy's default matrix norm."""

import numpy as np


def quadratic_constants(H, R):
    L = 2 * np.linalg.norm(H)
    return 2 * np.linalg.eigvalsh(H)[0], L, L * R
