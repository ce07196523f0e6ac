"""Shrinks the step like 1/t."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for t in range(1, T + 1):
        x = xs[-1]
        xs.append(x - eta / t * grad(x))
    return np.array(xs)
