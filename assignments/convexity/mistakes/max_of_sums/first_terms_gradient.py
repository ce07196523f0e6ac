"""Takes the first term's gradient."""

import numpy as np


def max_of_sums(groups, x):
    sums = np.array([sum(f(x) for f, _ in group) for group in groups])
    slopes = np.array([group[0][1](x) for group in groups])
    return sums.max(), slopes[sums.argmax()]
