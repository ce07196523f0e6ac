"""Steps from x0, but never stores it."""

import numpy as np


def gd(grad, x0, eta, T):
    x, xs = x0, np.zeros((T + 1, len(x0)))
    for t in range(T):
        x = x - eta * grad(x)
        xs[t + 1] = x
    return xs
