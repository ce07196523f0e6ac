"""Writes B / L * sqrt(T), which multiplies by the root."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    eta = B / L * np.sqrt(T)
    xs = [x0]
    for _ in range(T):
        xs.append(xs[-1] - eta * grad(xs[-1]))
    return np.mean(xs, axis=0)
