"""Tests the last eigenvalue, which is the largest."""

import numpy as np


def second_order_witness(hess, lo, hi):
    for x in np.random.uniform(lo, hi, (500, len(lo))):
        values, vectors = np.linalg.eigh(hess(x))
        if values[-1] < -1e-8:
            return x, vectors[:, -1]
    return None
