"""Uses the first gradient throughout."""

import numpy as np


def newton(grad, hess, x0, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = x - np.linalg.solve(hess(x), grad(x0))
        xs.append(x)
    return np.array(xs)
