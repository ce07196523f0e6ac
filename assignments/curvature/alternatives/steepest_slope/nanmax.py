"""Lets 0/0 happen, leaves it out afterwards, and returns a 0-d array."""

import numpy as np


def steepest_slope(f, xs, p):
    slopes = [abs(f(x) - f(y)) / np.linalg.norm(x - y, p) for x in xs for y in xs]
    return np.asarray(np.nanmax(slopes))
