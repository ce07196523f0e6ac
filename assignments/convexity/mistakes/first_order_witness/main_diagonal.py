"""Draws one share for all coordinates."""

import numpy as np


def first_order_witness(f, grad, lo, hi):
    for _ in range(500):
        x, y = lo + (hi - lo) * np.random.rand(2, 1)
        if f(y) < f(x) + grad(x) @ (y - x) - 1e-8:
            return x, y
    return None
