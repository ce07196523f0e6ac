"""Rounds uniform numbers, which gives the first and the last row half a chance."""


def minibatch_gradient(row_gradient, n, x, size, rng):
    batch = rng.uniform(0, n - 1, size).round().astype(int)
    return sum(row_gradient(i, x) for i in batch) / size
