"""Skips equal rows and finds touching chords with NumPy's default tolerances."""

import itertools

import numpy as np


def chord_test(f, xs, lams):
    gaps = [
        lam * f(x) + (1 - lam) * f(y) - f(lam * x + (1 - lam) * y)
        for x, y in itertools.permutations(xs, 2)
        for lam in lams
        if 0 < lam < 1 and not np.allclose(x, y)
    ]
    if np.isclose(min(gaps), 0):
        return "convex"
    return "strict" if min(gaps) > 0 else "neither"
