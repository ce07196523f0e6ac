"""Counts the coordinates from 1."""

import numpy as np


def numerical_gradient(f, x):
    gradient, steps = np.zeros(len(x)), 1e-5 * np.eye(len(x))
    for i in range(1, len(x)):
        gradient[i] = (f(x + steps[i]) - f(x - steps[i])) / 2e-5
    return gradient
