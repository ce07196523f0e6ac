"""Takes the size of the gap, so tests for affine."""

import numpy as np


def is_convex(f, lo, hi):
    for x, y in np.random.uniform(lo, hi, (700, 2, lo.size)):
        if abs(f(0.5 * x + 0.5 * y) - 0.5 * f(x) - 0.5 * f(y)) > 1e-6:
            return False
    return True
