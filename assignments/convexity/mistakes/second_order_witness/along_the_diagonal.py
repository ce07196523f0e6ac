"""Looks only along the line from lo to hi."""

import numpy as np


def second_order_witness(hess, lo, hi):
    for x in np.linspace(lo, hi, 500):
        values, vectors = np.linalg.eigh(hess(x))
        if values[0] < -1e-8:
            return x, vectors[:, 0]
    return None
