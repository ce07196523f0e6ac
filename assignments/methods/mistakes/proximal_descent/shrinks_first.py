"""Shrinks before the gradient step."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x, xs = x0, [x0]
    for _ in range(T):
        v = np.sign(x) * np.maximum(np.abs(x) - weight / L, 0)
        x = v - grad(v) / L
        xs.append(x)
    return np.array(xs)
