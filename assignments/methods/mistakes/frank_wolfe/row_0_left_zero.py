"""Steps from x0, but never stores it."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    x, xs = x0, np.zeros((T + 1, len(x0)))
    for t in range(T):
        g = grad(x)
        i = np.argmax(np.abs(g))
        corner = -radius * np.sign(g[i]) * np.eye(len(g))[i]
        x = x + 2 / (t + 2) * (corner - x)
        xs[t + 1] = x
    return xs
