"""Lists the start, and then one array again and again."""

import numpy as np


def descend(grad, x0, L, T):
    x = x0.copy()
    xs = [x0]
    for _ in range(T):
        x -= grad(x) / L
        xs.append(x)
    return np.array(xs)
