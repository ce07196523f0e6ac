"""Takes the mean."""

import itertools

import numpy as np


def steepest_slope(f, xs, p):
    pairs = [(x, y) for x, y in itertools.combinations(xs, 2) if (x != y).any()]
    return np.mean([abs(f(x) - f(y)) / np.linalg.norm(x - y, p) for x, y in pairs])
