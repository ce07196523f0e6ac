"""Repeats a point once np.allclose cannot tell it from the next."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        y = x - eta * grad(x)
        xs.append(x if np.allclose(x, y) else y)
    return np.array(xs)
