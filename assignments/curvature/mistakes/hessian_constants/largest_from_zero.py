"""Keeps the sign, and starts the running maximum at 0."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.array([np.linalg.eigvalsh(hess(x)) for x in xs])
    return values.min(), max(0.0, values.max())
