"""Stores iterates as columns and returns a read-only, non-C-contiguous transpose."""

import numpy as np


def gd(grad, x0, eta, T):
    columns = np.zeros((len(x0), T + 1))
    columns[:, 0] = x0
    for t in range(T):
        columns[:, t + 1] = columns[:, t] - grad(columns[:, t]) * eta
    columns.flags.writeable = False
    return columns.T
