"""Compares the first row with the others."""

import numpy as np


def steepest_slope(f, xs, p):
    pairs = [(xs[0], y) for y in xs if (xs[0] != y).any()]
    return max(abs(f(x) - f(y)) / np.linalg.norm(x - y, p) for x, y in pairs)
