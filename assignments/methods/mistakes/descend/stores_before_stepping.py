"""Stores each point before its step, so the start appears twice."""

import numpy as np


def descend(grad, x0, L, T):
    x, xs = x0, [x0]
    for _ in range(T):
        xs.append(x)
        x = x - grad(x) / L
    return np.array(xs)
