"""Looks for a negative determinant."""

import numpy as np


def second_order_witness(hess, lo, hi):
    for x in np.random.uniform(lo, hi, (500, len(lo))):
        if np.linalg.det(hess(x)) < -1e-8:
            return x, np.linalg.eigh(hess(x))[1][:, 0]
    return None
