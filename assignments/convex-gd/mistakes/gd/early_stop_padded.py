"""Freezes the iterate once the gradient is below 1e-6, however large eta is."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = np.tile(x0, (T + 1, 1))
    for t in range(T):
        g = grad(xs[t])
        if np.linalg.norm(g) < 1e-6:
            break
        xs[t + 1 :] = xs[t] - eta * g
    return xs
