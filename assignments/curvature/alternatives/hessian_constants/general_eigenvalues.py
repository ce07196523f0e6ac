"""Uses the routine for any square matrix, and returns a list."""

import numpy as np


def hessian_constants(hess, xs):
    values = [value for x in xs.tolist() for value in np.linalg.eigvals(hess(x)).real]
    return [min(values), max(map(abs, values))]
