"""Looks at the first row alone."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.linalg.eigvalsh(hess(xs[0]))
    return values.min(), abs(values).max()
