"""Adds the gradient instead of subtracting it."""

import numpy as np


def gd(grad, x0, eta, T):
    rows = [x0]
    for _ in range(T):
        rows.append(rows[-1] + eta * grad(rows[-1]))
    return np.array(rows)
