"""Uses a forward difference with a step of 0.001."""

import numpy as np


def numerical_gradient(f, x):
    h = 1e-3
    return np.array([(f(x + h * e) - f(x)) / h for e in np.eye(len(x))])
