"""Reads xs[t] before it exists."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for t in range(1, T + 1):
        xs.append(xs[t] - eta * grad(xs[t]))
    return np.array(xs)
