"""Subtracts the value ahead from the one behind."""

import numpy as np


def numerical_gradient(f, x):
    h = 1e-5
    return np.array([(f(x - h * e) - f(x + h * e)) / (2 * h) for e in np.eye(len(x))])
