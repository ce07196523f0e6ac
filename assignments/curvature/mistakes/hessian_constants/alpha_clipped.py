"""Raises a negative alpha to 0."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.array([np.linalg.eigvalsh(hess(x)) for x in xs])
    return max(0.0, values.min()), abs(values).max()
