"""Averages the rows' constants."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.array([np.linalg.eigvalsh(hess(x)) for x in xs])
    return values.min(axis=1).mean(), abs(values).max(axis=1).mean()
