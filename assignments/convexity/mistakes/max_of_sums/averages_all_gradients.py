"""Averages the gradients of all the groups."""

import numpy as np


def max_of_sums(groups, x):
    sums = np.array([sum(f(x) for f, _ in group) for group in groups])
    slopes = np.array([sum(grad(x) for _, grad in group) for group in groups])
    return sums.max(), slopes.mean(axis=0)
