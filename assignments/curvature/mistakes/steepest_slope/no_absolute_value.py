"""Takes each pair once, and keeps the sign."""

import itertools

import numpy as np


def steepest_slope(f, xs, p):
    pairs = [(x, y) for x, y in itertools.combinations(xs, 2) if (x != y).any()]
    return max((f(y) - f(x)) / np.linalg.norm(x - y, p) for x, y in pairs)
