"""Stores each point before its step, so the start appears twice."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    x, xs = x0, [x0]
    for t in range(T):
        xs.append(x)
        g = grad(x)
        i = np.argmax(np.abs(g))
        corner = -radius * np.sign(g[i]) * np.eye(len(g))[i]
        x = x + 2 / (t + 2) * (corner - x)
    return np.array(xs)
