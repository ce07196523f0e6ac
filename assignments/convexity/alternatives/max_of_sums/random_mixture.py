"""Mixes the gradients of the tied groups with random weights."""

import numpy as np


def max_of_sums(groups, x):
    sums = np.array([sum(f(x) for f, _ in group) for group in groups])
    slopes = np.array([sum(grad(x) for _, grad in group) for group in groups])
    weights = np.random.random(len(sums)) * (sums > sums.max() - 1e-10)
    return sums.max(), weights @ slopes / weights.sum()
