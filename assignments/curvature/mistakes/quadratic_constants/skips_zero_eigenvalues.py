"""Takes the smallest positive eigenvalue."""

import numpy as np


def quadratic_constants(H, R):
    values = np.linalg.eigvalsh(2 * H)
    return min(values[values > 1e-8], default=0.0), values[-1], values[-1] * R
