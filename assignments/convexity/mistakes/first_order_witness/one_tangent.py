"""Tries only the tangent at the centre."""

import numpy as np


def first_order_witness(f, grad, lo, hi):
    x = (lo + hi) / 2
    for y in np.random.uniform(lo, hi, (500, len(lo))):
        if f(y) < f(x) + grad(x) @ (y - x) - 1e-8:
            return x, y
    return None
