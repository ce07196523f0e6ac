"""Stops one step short, and leaves the last row zero."""

import numpy as np


def newton(grad, hess, x0, T):
    xs = np.zeros((T + 1, len(x0)))
    x = xs[0] = x0
    for t in range(T - 1):
        x = x - np.linalg.solve(hess(x), grad(x))
        xs[t + 1] = x
    return xs
