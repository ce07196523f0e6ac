"""Moves one copy further and further."""

import numpy as np


def numerical_gradient(f, x):
    h, moved, gradient = 1e-6, x.copy(), np.zeros(len(x))
    for i in range(len(x)):
        moved[i] += h
        gradient[i] = (f(moved) - f(x)) / h
    return gradient
