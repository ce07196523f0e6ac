"""Starts the running minimum at 0."""

import numpy as np


def hessian_constants(hess, xs):
    alpha = L = 0.0
    for x in xs:
        values = np.linalg.eigvalsh(hess(x))
        alpha, L = min(alpha, values.min()), max(L, abs(values).max())
    return alpha, L
