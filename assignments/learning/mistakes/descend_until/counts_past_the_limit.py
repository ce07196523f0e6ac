"""Loops while t is at most max_steps."""

import numpy as np


def descend_until(grad, x0, eta, tol, max_steps):
    x, t = x0, 0
    while t <= max_steps and np.linalg.norm(grad(x)) > tol:
        x, t = x - eta * grad(x), t + 1
    return x, t
