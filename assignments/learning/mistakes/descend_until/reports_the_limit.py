"""Stops on time, and returns max_steps."""

import numpy as np


def descend_until(grad, x0, eta, tol, max_steps):
    x = x0
    for _ in range(max_steps):
        g = grad(x)
        if np.linalg.norm(g) <= tol:
            break
        x = x - eta * g
    return x, max_steps
