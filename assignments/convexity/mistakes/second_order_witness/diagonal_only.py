"""Looks only along the axes."""

import numpy as np


def second_order_witness(hess, lo, hi):
    for x in np.random.uniform(lo, hi, (500, len(lo))):
        diagonal = np.diag(hess(x))
        if diagonal.min() < -1e-8:
            return x, np.eye(len(x))[diagonal.argmin()]
    return None
