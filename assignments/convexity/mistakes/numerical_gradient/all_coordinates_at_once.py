"""Adds h to the whole vector."""

import numpy as np


def numerical_gradient(f, x):
    h = 1e-5
    return np.full(len(x), (f(x + h) - f(x - h)) / (2 * h))
