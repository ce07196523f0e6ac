"""Also tests corners 9e-7 outside."""

import itertools

import numpy as np


def is_convex(f, lo, hi):
    corners = [np.array(c) for c in itertools.product(*zip(lo - 9e-7, hi + 9e-7))]
    pairs = list(itertools.combinations(corners, 2)) + list(
        np.random.uniform(lo, hi, (500, 2, len(lo)))
    )
    return all(f((x + y) / 2) <= (f(x) + f(y)) / 2 + 1e-10 for x, y in pairs)
