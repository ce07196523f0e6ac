"""Iterates in a float32 array."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = np.zeros((T + 1, len(x0)), dtype=np.float32)
    xs[0] = x0
    for t in range(T):
        xs[t + 1] = xs[t] - eta * grad(xs[t])
    return xs
