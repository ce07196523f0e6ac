"""Divides the gradient by its norm, even where that is zero."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        xs.append(x - eta * grad(x) / np.linalg.norm(grad(x)))
    return np.array(xs)
