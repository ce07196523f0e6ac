"""Takes each pair once, and counts only falls."""

import itertools

import numpy as np


def steepest_slope(f, xs, p):
    pairs = [(x, y) for x, y in itertools.combinations(xs, 2) if (x != y).any()]
    return max((f(x) - f(y)) / np.linalg.norm(x - y, p) for x, y in pairs)
