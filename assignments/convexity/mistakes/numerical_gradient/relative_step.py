"""Scales the step by the entry, which may be zero."""

import numpy as np


def numerical_gradient(f, x):
    steps = 1e-5 * np.abs(x)
    return np.array([f(x + step) - f(x - step) for step in np.diag(steps)]) / (2 * steps)
