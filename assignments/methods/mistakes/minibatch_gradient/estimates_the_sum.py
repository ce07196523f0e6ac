"""Estimates the sum over all rows."""


def minibatch_gradient(row_gradient, n, x, size, rng):
    batch = rng.integers(n, size=size)
    return sum(row_gradient(i, x) for i in batch) * n / size
