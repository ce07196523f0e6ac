"""Steps from x0, but never stores it."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x, xs = x0, np.zeros((T + 1, len(x0)))
    for t in range(T):
        v = x - grad(x) / L
        x = np.sign(v) * np.maximum(np.abs(v) - weight / L, 0)
        xs[t + 1] = x
    return xs
