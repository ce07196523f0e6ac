"""Pairs each row with itself too."""

import numpy as np


def steepest_slope(f, xs, p):
    return np.max([abs(f(x) - f(y)) / np.linalg.norm(x - y, p) for x in xs for y in xs])
