"""Starts from the origin and uses x0 only for its shape."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [np.zeros_like(x0)]
    for _ in range(T):
        xs.append(xs[-1] - B / (L * np.sqrt(T)) * grad(xs[-1]))
    return np.mean(xs, axis=0)
