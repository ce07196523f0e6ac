"""Returns x_1..x_T and leaves out the starting point."""

import numpy as np


def gd(grad, x0, eta, T):
    rows, x = [], x0
    for _ in range(T):
        x = x - eta * grad(x)
        rows.append(x)
    return np.array(rows)
