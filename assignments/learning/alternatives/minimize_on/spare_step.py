"""Uses the whole budget of T + 1 gradients, with the step for that many."""

import numpy as np


def minimize_on(f, grad, project, x0, D, L, T):
    eta = D / (L * np.sqrt(T + 1))
    xs = [x0]
    for _ in range(T + 1):
        xs.append(project(xs[-1] - eta * grad(xs[-1])))
    return np.mean(xs[:-1], axis=0)
