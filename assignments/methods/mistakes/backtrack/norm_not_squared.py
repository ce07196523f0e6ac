"""Does not square the gradient's norm."""

import numpy as np


def backtrack(f, grad, x, eta=1.0, shrink=0.5):
    g, step = grad(x), eta
    while step > 1e-12 and f(x - step * g) > f(x) - step * np.linalg.norm(g) / 2:
        step *= shrink
    return step
