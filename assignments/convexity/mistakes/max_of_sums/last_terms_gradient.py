"""Overwrites the gradient at each term."""

import numpy as np


def max_of_sums(groups, x):
    sums = np.array([sum(f(x) for f, _ in group) for group in groups])
    slopes = np.array([group[-1][1](x) for group in groups])
    return sums.max(), slopes[sums.argmax()]
