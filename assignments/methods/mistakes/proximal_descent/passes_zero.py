"""Moves each entry by the whole distance, even past zero."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x, xs = x0, [x0]
    for _ in range(T):
        v = x - grad(x) / L
        x = v - weight / L * np.sign(v)
        xs.append(x)
    return np.array(xs)
