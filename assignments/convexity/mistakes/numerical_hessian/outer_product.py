"""Multiplies two first derivatives."""

import numpy as np


def numerical_hessian(f, x):
    slopes = [(f(x + step) - f(x - step)) / 2e-5 for step in 1e-5 * np.eye(len(x))]
    return np.outer(slopes, slopes)
