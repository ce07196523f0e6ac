"""Swaps the norms for 1 and infinity."""

import itertools

import numpy as np


def steepest_slope(f, xs, p):
    pairs = [(x, y) for x, y in itertools.combinations(xs, 2) if (x != y).any()]
    p = {1: np.inf, 2: 2, np.inf: 1}[p]
    return max(abs(f(x) - f(y)) / np.linalg.norm(x - y, p) for x, y in pairs)
