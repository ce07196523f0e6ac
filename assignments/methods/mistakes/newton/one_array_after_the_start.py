"""Lists the start, and then one array again and again."""

import numpy as np


def newton(grad, hess, x0, T):
    x = x0.copy()
    xs = [x0]
    for _ in range(T):
        x -= np.linalg.solve(hess(x), grad(x))
        xs.append(x)
    return np.array(xs)
