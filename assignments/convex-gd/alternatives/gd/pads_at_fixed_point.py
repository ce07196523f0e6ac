"""Stops calling grad where np.allclose takes it for zero, and repeats the last row."""

import numpy as np


def gd(grad, x0, eta, T):
    rows = [x0]
    for _ in range(T):
        g = grad(rows[-1])
        if np.allclose(g, 0):
            break
        rows.append(rows[-1] - eta * g)
    return np.array(rows + [rows[-1]] * (T + 1 - len(rows)))
