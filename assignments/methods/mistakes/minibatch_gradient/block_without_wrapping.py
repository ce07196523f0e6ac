"""Takes neighbouring rows, which favours those in the middle."""

import numpy as np


def minibatch_gradient(row_gradient, n, x, size, rng):
    batch = rng.integers(n - size + 1) + np.arange(size)
    return sum(row_gradient(i, x) for i in batch) / size
