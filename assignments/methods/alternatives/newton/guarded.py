"""Adds a tiny ridge, and repeats a point once np.allclose cannot tell it from the next."""

import numpy as np


def newton(grad, hess, x0, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        y = x - np.linalg.solve(hess(x) + 1e-8 * np.eye(len(x)), grad(x))
        xs.append(x if np.allclose(x, y) else y)
    return np.array(xs)
