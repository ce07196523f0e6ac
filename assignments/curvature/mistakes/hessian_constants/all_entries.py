"""Reads the entries in place of the eigenvalues."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.array([hess(x) for x in xs])
    return values.min(), abs(values).max()
