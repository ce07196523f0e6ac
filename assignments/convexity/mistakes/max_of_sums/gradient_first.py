"""Returns the pair in the wrong order."""

import numpy as np


def max_of_sums(groups, x):
    sums = np.array([sum(f(x) for f, _ in group) for group in groups])
    slopes = np.array([sum(grad(x) for _, grad in group) for group in groups])
    return slopes[sums.argmax()], sums.max()
