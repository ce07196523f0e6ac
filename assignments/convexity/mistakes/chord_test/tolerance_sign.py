"""Puts the tolerance on the wrong side."""

import itertools

import numpy as np


def chord_test(f, xs, lams):
    gaps = [
        lam * f(x) + (1 - lam) * f(y) - f(lam * x + (1 - lam) * y)
        for x, y in itertools.permutations(xs, 2)
        for lam in lams
        if 0 < lam < 1 and not np.array_equal(x, y)
    ]
    if min(gaps) < 1e-8:
        return "neither"
    return "strict" if min(gaps) > 1e-8 else "convex"
