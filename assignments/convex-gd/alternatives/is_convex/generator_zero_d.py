"""Reads gaps from an endless generator and returns a 0-d array."""

import itertools

import numpy as np


def _gaps(f, lo, hi):
    rng = np.random.default_rng()
    while True:
        x, y, t = rng.uniform(lo, hi), rng.uniform(lo, hi), rng.random()
        yield t * f(x) + (1 - t) * f(y) - f(y + t * (x - y))


def is_convex(f, lo, hi):
    return np.asarray(min(itertools.islice(_gaps(f, lo, hi), 500)) > -1e-8)
