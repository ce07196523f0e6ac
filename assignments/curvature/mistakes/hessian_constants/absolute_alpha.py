"""Takes the absolute value of alpha."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.array([np.linalg.eigvalsh(hess(x)) for x in xs])
    return abs(values.min()), abs(values).max()
