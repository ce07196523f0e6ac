"""Has the right shape, but holds x_1 to x_(T+1)."""

import numpy as np


def newton(grad, hess, x0, T):
    x, xs = x0, []
    for _ in range(T + 1):
        x = x - np.linalg.solve(hess(x), grad(x))
        xs.append(x)
    return np.array(xs)
