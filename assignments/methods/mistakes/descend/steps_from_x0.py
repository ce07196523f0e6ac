"""Starts each step from x0."""

import numpy as np


def descend(grad, x0, L, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = x0 - grad(x) / L
        xs.append(x)
    return np.array(xs)
