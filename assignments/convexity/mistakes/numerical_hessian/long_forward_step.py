"""Uses forward differences with a step of 0.05."""

import numpy as np


def numerical_hessian(f, x):
    h = 0.05
    steps = h * np.eye(len(x))
    return [[(f(x + a + b) - f(x + a) - f(x + b) + f(x)) / h**2 for a in steps] for b in steps]
