"""Projects, and then steps."""

import numpy as np


def decaying_gd(grad, project, x0, D, L, T):
    c = D / (np.sqrt(2) * L)
    xs = [x0]
    for t in range(1, T + 1):
        xs.append(project(xs[-1]) - c / np.sqrt(t) * grad(xs[-1]))
    return np.array(xs)
