"""Divides a central difference by h."""

import numpy as np


def numerical_gradient(f, x):
    h = 1e-5
    return np.array([(f(x + h * e) - f(x - h * e)) / h for e in np.eye(len(x))])
