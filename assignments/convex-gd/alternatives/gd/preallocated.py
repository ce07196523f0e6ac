"""Fills a preallocated array and hands grad views of its rows."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = np.empty((T + 1, x0.size))
    xs[0] = x0
    for t in range(T):
        xs[t + 1] = xs[t] - eta * grad(xs[t])
    return xs
