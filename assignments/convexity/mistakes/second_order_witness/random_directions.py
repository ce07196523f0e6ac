"""Tries one random direction at each point."""

import numpy as np


def second_order_witness(hess, lo, hi):
    for x in np.random.uniform(lo, hi, (500, len(lo))):
        v = np.random.normal(size=len(lo))
        if v @ hess(x) @ v < -1e-8:
            return x, v
    return None
