"""Overwrites the extremes at each row."""

import numpy as np


def hessian_constants(hess, xs):
    for x in xs:
        values = np.linalg.eigvalsh(hess(x))
        alpha, L = values.min(), abs(values).max()
    return alpha, L
