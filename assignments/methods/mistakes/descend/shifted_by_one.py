"""Has the right shape, but holds x_1 to x_(T+1)."""

import numpy as np


def descend(grad, x0, L, T):
    x, xs = x0, []
    for _ in range(T + 1):
        x = x - grad(x) / L
        xs.append(x)
    return np.array(xs)
