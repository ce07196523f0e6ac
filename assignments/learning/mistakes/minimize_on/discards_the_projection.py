"""Expects project to change its argument."""

import numpy as np


def minimize_on(f, grad, project, x0, D, L, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1] - D / (L * np.sqrt(T)) * grad(xs[-1])
        project(x)
        xs.append(x)
    return np.mean(xs, axis=0)
