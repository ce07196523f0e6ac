"""Uses the 2x2 rule (determinant and trace) in every dimension."""

import numpy as np


def is_psd(H):
    return np.linalg.det(H) >= -1e-8 and np.trace(H) >= 0
