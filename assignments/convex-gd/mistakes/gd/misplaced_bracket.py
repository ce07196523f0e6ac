"""Multiplies the point by eta too."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        xs.append(eta * (x - grad(x)))
    return np.array(xs)
