"""Takes the largest of the rows' least eigenvalues."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.array([np.linalg.eigvalsh(hess(x)) for x in xs])
    return values.min(axis=1).max(), abs(values).max()
