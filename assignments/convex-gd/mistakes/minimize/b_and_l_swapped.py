"""Swaps B and L in the step."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T):
        xs.append(xs[-1] - L / (B * np.sqrt(T)) * grad(xs[-1]))
    return np.mean(xs, axis=0)
