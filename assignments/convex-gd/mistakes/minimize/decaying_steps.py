"""Puts the step's number where T belongs."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for t in range(1, T + 1):
        xs.append(xs[-1] - B / (L * np.sqrt(t)) * grad(xs[-1]))
    return np.mean(xs, axis=0)
