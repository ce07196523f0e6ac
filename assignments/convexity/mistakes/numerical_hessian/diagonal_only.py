"""Leaves out the mixed derivatives."""

import numpy as np


def numerical_hessian(f, x):
    h = 1e-4
    return np.diag([(f(x + s) - 2 * f(x) + f(x - s)) / h**2 for s in h * np.eye(len(x))])
