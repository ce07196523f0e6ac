"""Multiplies the radius by the entry itself."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    x, xs = x0, [x0]
    for t in range(T):
        g = grad(x)
        i = np.argmax(np.abs(g))
        corner = -radius * g[i] * np.eye(len(g))[i]
        x = x + 2 / (t + 2) * (corner - x)
        xs.append(x)
    return np.array(xs)
