"""Starts its running maximum at zero."""

import numpy as np


def max_of_sums(groups, x):
    best, slope = 0, np.zeros(len(x))
    for group in groups:
        total = sum(f(x) for f, _ in group)
        if total > best:
            best, slope = total, sum(grad(x) for _, grad in group)
    return best, slope
