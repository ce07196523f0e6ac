"""Keeps violations in a default list, so every call after a non-convex one says False."""

import numpy as np


def is_convex(f, lo, hi, violations=[]):
    for x, y in np.random.uniform(lo, hi, (500, 2, len(lo))):
        if f((x + y) / 2) > (f(x) + f(y)) / 2 + 1e-8:
            violations.append((x, y))
            break
    return not violations
