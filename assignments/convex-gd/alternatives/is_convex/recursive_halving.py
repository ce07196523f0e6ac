"""Splits its 512 trials by recursion on the public name."""

import numpy as np


def is_convex(f, lo, hi, trials=512):
    if trials > 1:
        return is_convex(f, lo, hi, trials // 2) and is_convex(f, lo, hi, trials // 2)
    x, y = np.random.uniform(lo, hi, (2, len(lo)))
    return f(0.5 * x + 0.5 * y) <= 0.5 * f(x) + 0.5 * f(y) + 1e-8
