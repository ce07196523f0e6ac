"""Stops one step short, and leaves the last row zero."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    xs = np.zeros((T + 1, len(x0)))
    x = xs[0] = x0
    for t in range(T - 1):
        v = x - grad(x) / L
        x = np.sign(v) * np.maximum(np.abs(v) - weight / L, 0)
        xs[t + 1] = x
    return xs
