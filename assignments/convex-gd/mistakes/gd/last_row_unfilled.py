"""Loop stops one short, leaving the last row zero."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = np.zeros((T + 1, len(x0)))
    xs[0] = x0
    for t in range(1, T):
        xs[t] = xs[t - 1] - eta * grad(xs[t - 1])
    return xs
