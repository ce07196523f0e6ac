"""Takes the move for the new point."""

import numpy as np


def newton(grad, hess, x0, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = -np.linalg.solve(hess(x), grad(x))
        xs.append(x)
    return np.array(xs)
