"""Takes the first eigenvalue of eigvals for the least."""

import numpy as np


def hessian_constants(hess, xs):
    values = np.array([np.linalg.eigvals(hess(x)).real for x in xs])
    return values[:, 0].min(), abs(values).max()
