"""Averages over the entries too."""

import numpy as np


def minibatch_gradient(row_gradient, n, x, size, rng):
    batch = rng.integers(n, size=size)
    return np.mean([row_gradient(i, x) for i in batch])
