"""Takes every step from x0."""

import numpy as np


def decaying_gd(grad, project, x0, D, L, T):
    c = D / (np.sqrt(2) * L)
    xs = [x0]
    for t in range(1, T + 1):
        xs.append(project(x0 - c / np.sqrt(t) * grad(x0)))
    return np.array(xs)
