"""Counts the weights 0 and 1."""

import itertools

import numpy as np


def chord_test(f, xs, lams):
    gaps = [
        lam * f(x) + (1 - lam) * f(y) - f(lam * x + (1 - lam) * y)
        for x, y in itertools.permutations(xs, 2)
        for lam in lams
        if not np.array_equal(x, y)
    ]
    if min(gaps) < -1e-8:
        return "neither"
    return "strict" if min(gaps) > 1e-8 else "convex"
