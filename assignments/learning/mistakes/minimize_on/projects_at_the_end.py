"""Descends freely, and projects only the average."""

import numpy as np


def minimize_on(f, grad, project, x0, D, L, T):
    eta = D / (L * np.sqrt(T))
    xs = [x0]
    for _ in range(T):
        xs.append(xs[-1] - eta * grad(xs[-1]))
    return project(np.mean(xs, axis=0))
