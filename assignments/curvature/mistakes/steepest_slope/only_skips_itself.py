"""Takes rows at different positions to be different points."""

import itertools

import numpy as np


def steepest_slope(f, xs, p):
    pairs = itertools.combinations(xs, 2)
    return np.max([abs(f(x) - f(y)) / np.linalg.norm(x - y, p) for x, y in pairs])
