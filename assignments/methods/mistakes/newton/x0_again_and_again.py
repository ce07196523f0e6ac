"""Changes x0 in place, and lists it again and again."""

import numpy as np


def newton(grad, hess, x0, T):
    x = x0
    xs = [x]
    for _ in range(T):
        x -= np.linalg.solve(hess(x), grad(x))
        xs.append(x)
    return np.array(xs)
