"""Returns after the first coordinate."""

import numpy as np


def numerical_gradient(f, x):
    gradient = np.zeros(len(x))
    for i, step in enumerate(1e-5 * np.eye(len(x))):
        gradient[i] = (f(x + step) - f(x - step)) / 2e-5
        return gradient
