"""Never fills row 0, so starts at the origin."""

import numpy as np


def newton(grad, hess, x0, T):
    xs = np.zeros((T + 1, len(x0)))
    for t in range(T):
        x = xs[t]
        x = x - np.linalg.solve(hess(x), grad(x))
        xs[t + 1] = x
    return xs
