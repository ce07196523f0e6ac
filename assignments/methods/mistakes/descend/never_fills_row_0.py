"""Never fills row 0, so starts at the origin."""

import numpy as np


def descend(grad, x0, L, T):
    xs = np.zeros((T + 1, len(x0)))
    for t in range(T):
        x = xs[t]
        x = x - grad(x) / L
        xs[t + 1] = x
    return xs
