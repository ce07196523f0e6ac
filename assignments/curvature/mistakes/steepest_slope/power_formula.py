"""Puts p = inf into the formula for finite p."""

import itertools

import numpy as np


def steepest_slope(f, xs, p):
    pairs = [(x, y) for x, y in itertools.combinations(xs, 2) if (x != y).any()]
    return max(abs(f(x) - f(y)) / np.sum(abs(x - y) ** p) ** (1 / p) for x, y in pairs)
