"""Adds a tiny ridge, and rests where the gradient is zero to np.allclose."""

import numpy as np


def newton(grad, hess, x0, T):
    x, xs = x0, [x0]
    for _ in range(T):
        if not np.allclose(grad(x), 0):
            x = x - np.linalg.solve(hess(x) + 1e-10 * np.eye(len(x)), grad(x))
        xs.append(x)
    return np.array(xs)
