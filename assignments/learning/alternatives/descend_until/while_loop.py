"""Also tests the last point, compares strictly, and returns a list."""

import numpy as np


def descend_until(grad, x0, eta, tol, max_steps):
    x, t = x0.copy(), np.int64(0)
    while not np.linalg.norm(grad(x)) < tol and t < max_steps:
        x -= eta * grad(x)
        t += 1
    return [x.tolist(), t]
