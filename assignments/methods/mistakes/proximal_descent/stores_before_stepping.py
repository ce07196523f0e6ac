"""Stores each point before its step, so the start appears twice."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x, xs = x0, [x0]
    for _ in range(T):
        xs.append(x)
        v = x - grad(x) / L
        x = np.sign(v) * np.maximum(np.abs(v) - weight / L, 0)
    return np.array(xs)
