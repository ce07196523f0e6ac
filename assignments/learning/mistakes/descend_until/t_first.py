"""Returns the pair in the wrong order."""

import numpy as np


def descend_until(grad, x0, eta, tol, max_steps):
    x = x0
    for t in range(max_steps):
        g = grad(x)
        if np.linalg.norm(g) <= tol:
            return t, x
        x = x - eta * g
    return max_steps, x
