"""The loosest tolerance allowed, and a very short direction."""

import numpy as np


def second_order_witness(hess, lo, hi):
    for x in np.random.uniform(lo, hi, (500, len(lo))):
        values, vectors = np.linalg.eigh(hess(x))
        if values[0] < -1e-4 - 1e-4 * np.abs(values).max():
            return x, -1e-9 * vectors[:, 0]
    return None
