"""Divides the mixed entries by twice the squared step."""

import numpy as np


def numerical_hessian(f, x):
    h = 1e-4
    steps = h * np.eye(len(x))
    H = np.zeros((len(x), len(x)))
    for i in range(len(x)):
        for j in range(len(x)):
            a, b = steps[i], steps[j]
            H[i, j] = (f(x + a + b) - f(x + a - b) - f(x - a + b) + f(x - a - b)) / (2 * h**2)
        H[i, i] = (f(x + steps[i]) - 2 * f(x) + f(x - steps[i])) / h**2
    return H
