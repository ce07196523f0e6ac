"""Multiplies by the root of T."""

import numpy as np


def minimize_on(f, grad, project, x0, D, L, T):
    eta = D / L * np.sqrt(T)
    xs = [x0]
    for _ in range(T):
        xs.append(project(xs[-1] - eta * grad(xs[-1])))
    return np.mean(xs, axis=0)
