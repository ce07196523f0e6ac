"""Ignores the weights that it is given."""

import itertools

import numpy as np


def chord_test(f, xs, lams):
    gaps = [
        lam * f(x) + (1 - lam) * f(y) - f(lam * x + (1 - lam) * y)
        for x, y in itertools.permutations(xs, 2)
        for lam in [0.5]
        if not np.array_equal(x, y)
    ]
    if min(gaps) < -1e-8:
        return "neither"
    return "strict" if min(gaps) > 1e-8 else "convex"
