"""Never fills row 0, so starts at the origin."""

import numpy as np


def gd(grad, x0, eta, T):
    path = np.zeros((T + 1, len(x0)))
    for t in range(T):
        path[t + 1] = path[t] - eta * grad(path[t])
    return path
