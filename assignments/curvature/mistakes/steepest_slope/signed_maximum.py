"""Takes the largest entry with its sign."""

import itertools

import numpy as np


def steepest_slope(f, xs, p):
    pairs = [(x, y) for x, y in itertools.combinations(xs, 2) if (x != y).any()]
    return max(
        abs(f(x) - f(y)) / ((x - y).max() if p == np.inf else np.linalg.norm(x - y, p))
        for x, y in pairs
    )
