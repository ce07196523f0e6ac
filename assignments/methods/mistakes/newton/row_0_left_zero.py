"""Steps from x0, but never stores it."""

import numpy as np


def newton(grad, hess, x0, T):
    x, xs = x0, np.zeros((T + 1, len(x0)))
    for t in range(T):
        x = x - np.linalg.solve(hess(x), grad(x))
        xs[t + 1] = x
    return xs
