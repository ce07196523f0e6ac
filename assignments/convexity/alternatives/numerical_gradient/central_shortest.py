"""Central differences with the shortest step allowed."""

import numpy as np


def numerical_gradient(f, x):
    h = 1e-9
    return np.array([(f(x + h * e) - f(x - h * e)) / (2 * h) for e in np.eye(len(x))])
