"""Overwrites the slope at each pair."""

import itertools

import numpy as np


def steepest_slope(f, xs, p):
    best = 0.0
    for x, y in itertools.combinations(xs, 2):
        if (x != y).any():
            best = abs(f(x) - f(y)) / np.linalg.norm(x - y, p)
    return best
