"""Settles for convex at the first chord that touches."""

import itertools

import numpy as np


def chord_test(f, xs, lams):
    for x, y in itertools.permutations(xs, 2):
        for lam in lams:
            if 0 < lam < 1 and not np.array_equal(x, y):
                gap = lam * f(x) + (1 - lam) * f(y) - f(lam * x + (1 - lam) * y)
                if gap < -1e-8:
                    return "neither"
                if gap < 1e-8:
                    return "convex"
    return "strict"
