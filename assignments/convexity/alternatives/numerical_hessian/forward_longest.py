"""Forward differences with the longest step allowed, as nested lists."""

import numpy as np


def numerical_hessian(f, x):
    h = 1e-3
    steps = h * np.eye(len(x))
    return [[(f(x + a + b) - f(x + a) - f(x + b) + f(x)) / h**2 for a in steps] for b in steps]
