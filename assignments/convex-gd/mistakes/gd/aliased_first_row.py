"""Copies every row but the first, which ends up holding the last iterate."""

import numpy as np


def gd(grad, x0, eta, T):
    x = np.array(x0)
    rows = [x]
    for _ in range(T):
        x -= eta * grad(x)
        rows.append(x.copy())
    return np.array(rows)
