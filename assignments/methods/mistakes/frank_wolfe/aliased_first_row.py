"""Copies every row but the first, which ends up holding the last iterate."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    x = x0.copy()
    xs = [x]
    for t in range(T):
        g = grad(x)
        i = np.argmax(np.abs(g))
        corner = -radius * np.sign(g[i]) * np.eye(len(g))[i]
        x += 2 / (t + 2) * (corner - x)
        xs.append(x.copy())
    return np.array(xs)
