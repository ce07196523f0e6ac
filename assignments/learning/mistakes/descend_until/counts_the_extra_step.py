"""Moves and counts, and then tests the gradient from before the move."""

import numpy as np


def descend_until(grad, x0, eta, tol, max_steps):
    x = x0
    for t in range(1, max_steps + 1):
        g = grad(x)
        x = x - eta * g
        if np.linalg.norm(g) <= tol:
            return x, t
    return x, max_steps
