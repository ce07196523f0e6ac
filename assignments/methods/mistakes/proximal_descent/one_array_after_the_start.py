"""Lists the start, and then one array again and again."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x = x0.copy()
    xs = [x0]
    for _ in range(T):
        x -= grad(x) / L
        x -= np.clip(x, -weight / L, weight / L)
        xs.append(x)
    return np.array(xs)
