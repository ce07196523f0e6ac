"""Counts the rows from 1."""


def minibatch_gradient(row_gradient, n, x, size, rng):
    batch = rng.integers(min(1, n - 1), n, size=size)
    return sum(row_gradient(i, x) for i in batch) / size
