"""Fills an array, and projects the start too."""

import numpy as np


def decaying_gd(grad, project, x0, D, L, T):
    xs = np.empty((T + 1, len(x0)))
    xs[0] = project(x0)
    for t in range(T):
        xs[t + 1] = project(xs[t] - np.sqrt(D**2 / (2 * L**2) / (t + 1)) * grad(xs[t]))
    return xs
