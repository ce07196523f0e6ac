"""Uses a forward difference with a step that suits only a central one."""

import numpy as np


def numerical_gradient(f, x):
    h = 1e-2
    return np.array([(f(x + h * e) - f(x)) / h for e in np.eye(len(x))])
