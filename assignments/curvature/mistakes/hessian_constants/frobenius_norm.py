"""Uses NumPy's default matrix norm for L."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.array([np.linalg.eigvalsh(hess(x)) for x in xs])
    return values.min(), max(np.linalg.norm(hess(x)) for x in xs)
