"""Stops one coordinate early."""

import numpy as np


def numerical_gradient(f, x):
    gradient, steps = np.zeros(len(x)), 1e-5 * np.eye(len(x))
    for i in range(len(x) - 1):
        gradient[i] = (f(x + steps[i]) - f(x - steps[i])) / 2e-5
    return gradient
