"""Skips equal rows with allclose, and guards the division as well."""

import itertools

import numpy as np


def steepest_slope(f, xs, p):
    pairs = [(x, y) for x, y in itertools.combinations(xs, 2) if not np.allclose(x, y)]
    return max(abs(f(x) - f(y)) / (np.linalg.norm(x - y, p) + 1e-12) for x, y in pairs)
