"""Averages the Hessians first."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.linalg.eigvalsh(np.mean([hess(x) for x in xs], axis=0))
    return values.min(), abs(values).max()
