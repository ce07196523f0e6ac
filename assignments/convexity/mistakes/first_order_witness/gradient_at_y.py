"""Takes the slope at the far point."""

import numpy as np


def first_order_witness(f, grad, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if f(y) < f(x) + grad(y) @ (y - x) - 1e-8:
            return x, y
    return None
