"""Repeats a point once np.allclose cannot tell it from the next."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x, xs = x0, [x0]
    for _ in range(T):
        v = x - grad(x) / L
        x = np.sign(v) * np.maximum(np.abs(v) - weight / L, 0)
        xs.append(xs[-1] if np.allclose(x, xs[-1]) else x)
    return np.array(xs)
