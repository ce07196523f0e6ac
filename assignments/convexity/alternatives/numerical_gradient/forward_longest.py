"""Forward differences with the longest step allowed."""

import numpy as np


def numerical_gradient(f, x):
    h = 1e-4
    return np.array([(f(x + h * e) - f(x)) / h for e in np.eye(len(x))])
