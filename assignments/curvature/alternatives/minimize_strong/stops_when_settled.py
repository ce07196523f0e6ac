"""Stops once a step or the gradient is zero by NumPy's default tolerances."""

import numpy as np


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        g = grad(x)
        x, before = x - g / L, x
        if np.allclose(g, 0) or np.allclose(x, before):
            break
    return x
