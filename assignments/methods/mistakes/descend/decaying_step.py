"""Shrinks the step like 1 / sqrt(t)."""

import numpy as np


def descend(grad, x0, L, T):
    x, xs = x0, [x0]
    for t in range(1, T + 1):
        x = x - grad(x) / (L * np.sqrt(t))
        xs.append(x)
    return np.array(xs)
