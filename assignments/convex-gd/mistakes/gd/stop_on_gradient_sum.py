"""Treats a gradient whose entries cancel as a zero gradient."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = np.tile(x0, (T + 1, 1))
    for t in range(T):
        g = grad(xs[t])
        if g.sum() == 0:
            break
        xs[t + 1 :] = xs[t] - eta * g
    return xs
