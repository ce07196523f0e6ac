"""The loosest tolerance allowed, and the pair as one array."""

import numpy as np


def first_order_witness(f, grad, lo, hi):
    for pair in np.random.default_rng().uniform(lo, hi, (500, 2, len(lo))):
        x, y = pair
        plane = f(x) + grad(x) @ (y - x)
        if f(y) < plane - 1e-4 - 1e-4 * abs(plane):
            return pair
    return None
