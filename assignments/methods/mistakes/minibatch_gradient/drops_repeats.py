"""Drops a row that is drawn again, but still divides by size."""


def minibatch_gradient(row_gradient, n, x, size, rng):
    batch = set(rng.integers(n, size=size))
    return sum(row_gradient(i, x) for i in batch) / size
