"""Never fills row 0, so starts at the origin."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    xs = np.zeros((T + 1, len(x0)))
    for t in range(T):
        x = xs[t]
        v = x - grad(x) / L
        x = np.sign(v) * np.maximum(np.abs(v) - weight / L, 0)
        xs[t + 1] = x
    return xs
