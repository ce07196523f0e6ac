"""Leaves out the step size."""

import numpy as np


def descend(grad, x0, L, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = x - grad(x)
        xs.append(x)
    return np.array(xs)
