"""Loops over all the rows twice."""

import itertools


def chord_test(f, xs, lams):
    gaps = [
        lam * f(x) + (1 - lam) * f(y) - f(lam * x + (1 - lam) * y)
        for x, y in itertools.product(xs, xs)
        for lam in lams
        if 0 < lam < 1
    ]
    if min(gaps) < -1e-8:
        return "neither"
    return "strict" if min(gaps) > 1e-8 else "convex"
