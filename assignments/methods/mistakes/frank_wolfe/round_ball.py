"""Minimises over the Euclidean ball."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    x, xs = x0, [x0]
    for t in range(T):
        g = grad(x)
        corner = -radius * g / np.linalg.norm(g)
        x = x + 2 / (t + 2) * (corner - x)
        xs.append(x)
    return np.array(xs)
