"""Averages the terms."""

import numpy as np


def max_of_sums(groups, x):
    sums = np.array([np.mean([f(x) for f, _ in group]) for group in groups])
    slopes = np.array([np.mean([grad(x) for _, grad in group], axis=0) for group in groups])
    return sums.max(), slopes[sums.argmax()]
