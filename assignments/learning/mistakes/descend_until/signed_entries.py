"""Tests each entry with its sign."""

import numpy as np


def descend_until(grad, x0, eta, tol, max_steps):
    x = x0
    for t in range(max_steps):
        g = grad(x)
        if np.all(g <= tol):
            return x, t
        x = x - eta * g
    return x, max_steps
