"""Divides only the weight by L."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x, xs = x0, [x0]
    for _ in range(T):
        v = x - grad(x)
        x = np.sign(v) * np.maximum(np.abs(v) - weight / L, 0)
        xs.append(x)
    return np.array(xs)
