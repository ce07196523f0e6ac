"""Takes t for T in the step, and returns the best iterate."""

import numpy as np


def minimize_on(f, grad, project, x0, D, L, T):
    xs = [x0]
    for t in range(1, T + 1):
        eta = D / (L * np.sqrt(t))
        xs.append(project(xs[-1] - eta * grad(xs[-1])))
    return min(xs, key=f)
