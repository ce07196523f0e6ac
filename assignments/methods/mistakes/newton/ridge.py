"""Adds a ridge that changes the step."""

import numpy as np


def newton(grad, hess, x0, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = x - np.linalg.solve(hess(x) + 1e-3 * np.eye(len(x)), grad(x))
        xs.append(x)
    return np.array(xs)
