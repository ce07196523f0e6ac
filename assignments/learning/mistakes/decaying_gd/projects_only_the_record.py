"""Records projected points, but goes on from unprojected ones."""

import numpy as np


def decaying_gd(grad, project, x0, D, L, T):
    x, xs = x0, [x0]
    for t in range(1, T + 1):
        x = x - D / (L * np.sqrt(2 * t)) * grad(x)
        xs.append(project(x))
    return np.array(xs)
