"""Appends one array that is updated in place, so every row is the last iterate."""

import numpy as np


def gd(grad, x0, eta, T):
    x = x0.copy()
    rows = [x]
    for _ in range(T):
        x -= eta * grad(x)
        rows.append(x)
    return np.array(rows)
