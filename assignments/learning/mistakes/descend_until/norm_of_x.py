"""Tests the point."""

import numpy as np


def descend_until(grad, x0, eta, tol, max_steps):
    x = x0
    for t in range(max_steps):
        g = grad(x)
        if np.linalg.norm(x) <= tol:
            return x, t
        x = x - eta * g
    return x, max_steps
