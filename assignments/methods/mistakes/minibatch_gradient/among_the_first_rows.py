"""Draws from as many rows as the batch has."""


def minibatch_gradient(row_gradient, n, x, size, rng):
    batch = rng.integers(size, size=size)
    return sum(row_gradient(i, x) for i in batch) / size
