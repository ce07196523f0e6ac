"""Changes x0 in place, and lists it again and again."""

import numpy as np


def descend(grad, x0, L, T):
    x = x0
    xs = [x]
    for _ in range(T):
        x -= grad(x) / L
        xs.append(x)
    return np.array(xs)
