"""Stops after half of the steps."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T // 2):
        xs.append(xs[-1] - B / (L * np.sqrt(T)) * grad(xs[-1]))
    return min(xs, key=f)
