"""Repeats a point once np.allclose cannot tell it from the next."""

import numpy as np


def descend(grad, x0, L, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = x - grad(x) / L
        xs.append(xs[-1] if np.allclose(x, xs[-1]) else x)
    return np.array(xs)
