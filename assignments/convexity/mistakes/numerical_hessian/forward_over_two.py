"""Divides forward differences by twice the squared step."""

import numpy as np


def numerical_hessian(f, x):
    h = 1e-4
    steps = h * np.eye(len(x))
    H = np.zeros((len(x), len(x)))
    for i in range(len(x)):
        for j in range(len(x)):
            a, b = steps[i], steps[j]
            H[i, j] = (f(x + a + b) - f(x + a) - f(x + b) + f(x)) / (2 * h**2)
    return H
