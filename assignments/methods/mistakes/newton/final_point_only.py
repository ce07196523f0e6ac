"""Returns only the final point."""

import numpy as np


def newton(grad, hess, x0, T):
    x = x0
    for _ in range(T):
        x = x - np.linalg.solve(hess(x), grad(x))
    return x
