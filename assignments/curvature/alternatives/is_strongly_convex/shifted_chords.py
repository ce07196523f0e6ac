"""Tries Jensen's inequality on f - alpha |x|^2 / 2, with the loosest tolerances."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    def g(x):
        return f(x) - alpha / 2 * x @ x

    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        t = np.random.rand()
        chord = t * g(x) + (1 - t) * g(y)
        if g(t * x + (1 - t) * y) > chord + 1e-4 + 1e-4 * abs(chord):
            return False
    return True
