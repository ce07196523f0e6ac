"""Stops once the gradient is below 1e-6."""

import numpy as np


def minimize_strong(grad, x0, alpha, L, T):
    x = x0
    for _ in range(T):
        g = grad(x)
        if np.linalg.norm(g) < 1e-6:
            break
        x = x - g / L
    return x
