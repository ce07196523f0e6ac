"""Recurses on its public name, 200 levels deep at most."""

import numpy as np


def gd(grad, x0, eta, T):
    if T == 0:
        return np.array([x0])
    return np.vstack([x0, gd(grad, x0 - eta * grad(x0), eta, T - 1)])
