"""Counts the ends and the repeated rows."""

import itertools


def chord_test(f, xs, lams):
    gaps = [
        lam * f(x) + (1 - lam) * f(y) - f(lam * x + (1 - lam) * y)
        for x, y in itertools.permutations(xs, 2)
        for lam in lams
    ]
    if min(gaps) < -1e-8:
        return "neither"
    return "strict" if min(gaps) > 1e-8 else "convex"
