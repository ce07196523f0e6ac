"""Shrinks the vector as a whole."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x, xs = x0, [x0]
    for _ in range(T):
        v = x - grad(x) / L
        x = v * max(1 - weight / L / np.linalg.norm(v), 0)
        xs.append(x)
    return np.array(xs)
