"""Divides by the step size."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        xs.append(x - grad(x) / eta)
    return np.array(xs)
