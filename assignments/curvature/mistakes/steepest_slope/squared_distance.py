"""Squares every norm."""

import itertools

import numpy as np


def steepest_slope(f, xs, p):
    pairs = [(x, y) for x, y in itertools.combinations(xs, 2) if (x != y).any()]
    return max(abs(f(x) - f(y)) / np.linalg.norm(x - y, p) ** 2 for x, y in pairs)
