"""Uses the first gradient throughout."""

import numpy as np


def descend(grad, x0, L, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = x - grad(x0) / L
        xs.append(x)
    return np.array(xs)
