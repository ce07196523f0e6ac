"""The tightest tolerance allowed, on a set of tuples."""

import itertools


def chord_test(f, xs, lams):
    verdict = "strict"
    for x, y in itertools.permutations(set(map(tuple, xs)), 2):
        for lam in set(lams) - {0, 1}:
            gap = f(y) + lam * (f(x) - f(y)) - f([b + lam * (a - b) for a, b in zip(x, y)])
            if gap < -1e-10:
                return "neither"
            if gap <= 1e-10:
                verdict = "convex"
    return verdict
