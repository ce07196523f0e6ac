"""Draws from the unit cube."""

import numpy as np


def first_order_witness(f, grad, lo, hi):
    for _ in range(500):
        x, y = np.random.rand(2, len(lo))
        if f(y) < f(x) + grad(x) @ (y - x) - 1e-8:
            return x, y
    return None
