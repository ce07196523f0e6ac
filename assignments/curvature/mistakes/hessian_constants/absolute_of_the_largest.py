"""Takes the absolute value after the maximum."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.array([np.linalg.eigvalsh(hess(x)) for x in xs])
    return values.min(), abs(values.max())
