"""Changes x0 in place, and lists it again and again."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x = x0
    xs = [x]
    for _ in range(T):
        x -= grad(x) / L
        x -= np.clip(x, -weight / L, weight / L)
        xs.append(x)
    return np.array(xs)
