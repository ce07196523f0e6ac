"""Looks only at the centre of the box."""

import numpy as np


def second_order_witness(hess, lo, hi):
    for x in [(lo + hi) / 2]:
        values, vectors = np.linalg.eigh(hess(x))
        if values[0] < -1e-8:
            return x, vectors[:, 0]
    return None
