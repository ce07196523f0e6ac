"""Steps from x0, but never stores it."""

import numpy as np


def descend(grad, x0, L, T):
    x, xs = x0, np.zeros((T + 1, len(x0)))
    for t in range(T):
        x = x - grad(x) / L
        xs[t + 1] = x
    return xs
