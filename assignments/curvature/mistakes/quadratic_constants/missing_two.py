"""Takes H for the Hessian."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvalsh(H)
    return values.min(), values.max(), values.max() * R
