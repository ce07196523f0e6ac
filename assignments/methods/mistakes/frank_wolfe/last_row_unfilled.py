"""Stops one step short, and leaves the last row zero."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    xs = np.zeros((T + 1, len(x0)))
    x = xs[0] = x0
    for t in range(T - 1):
        g = grad(x)
        i = np.argmax(np.abs(g))
        corner = -radius * np.sign(g[i]) * np.eye(len(g))[i]
        x = x + 2 / (t + 2) * (corner - x)
        xs[t + 1] = x
    return xs
