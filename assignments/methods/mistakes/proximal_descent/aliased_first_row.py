"""Copies every row but the first, which ends up holding the last iterate."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x = x0.copy()
    xs = [x]
    for _ in range(T):
        x -= grad(x) / L
        x -= np.clip(x, -weight / L, weight / L)
        xs.append(x.copy())
    return np.array(xs)
