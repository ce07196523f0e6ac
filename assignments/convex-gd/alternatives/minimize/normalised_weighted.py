"""Takes steps of constant length and weights each point by its step size."""

import math

import numpy as np


def minimize(f, grad, x0, B, L, T):
    x, points, sizes = x0, [], []
    for _ in range(T + 1):
        g = grad(x)
        size = math.hypot(*g)
        if size == 0:
            return x
        points.append(x)
        sizes.append(size)
        x = x - B / math.sqrt(T + 1) * (g / size)
    return np.average(points, axis=0, weights=min(sizes) / np.array(sizes))
