"""Tests only pairs of corners of the box."""

import itertools

import numpy as np


def is_convex(f, lo, hi):
    corners = [np.array(c) for c in itertools.product(*zip(lo, hi))]
    for x, y in itertools.combinations(corners, 2):
        if f((x + y) / 2) > (f(x) + f(y)) / 2 + 1e-8:
            return False
    return True
