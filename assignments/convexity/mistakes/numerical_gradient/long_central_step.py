"""Uses a central difference with a step of 0.1."""

import numpy as np


def numerical_gradient(f, x):
    h = 0.1
    return np.array([(f(x + h * e) - f(x - h * e)) / (2 * h) for e in np.eye(len(x))])
