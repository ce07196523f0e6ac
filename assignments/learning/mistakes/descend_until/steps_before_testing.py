"""Never tests the start."""

import numpy as np


def descend_until(grad, x0, eta, tol, max_steps):
    x = x0
    for t in range(1, max_steps + 1):
        x = x - eta * grad(x)
        if np.linalg.norm(grad(x)) <= tol:
            return x, t
    return x, max_steps
