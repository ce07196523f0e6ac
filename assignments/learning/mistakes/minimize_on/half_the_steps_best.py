"""Takes half of the steps, and returns the best iterate."""

import numpy as np


def minimize_on(f, grad, project, x0, D, L, T):
    eta = D / (L * np.sqrt(T))
    xs = [x0]
    for _ in range(T // 2):
        xs.append(project(xs[-1] - eta * grad(xs[-1])))
    return min(xs, key=f)
