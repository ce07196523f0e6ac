"""Draws one row, whatever size is."""


def minibatch_gradient(row_gradient, n, x, size, rng):
    return row_gradient(rng.integers(n), x)
