"""Overwrites the total, so only the batch's last row counts."""


def minibatch_gradient(row_gradient, n, x, size, rng):
    batch = rng.integers(n, size=size)
    return [row_gradient(i, x) for i in batch][-1] / size
