"""Divides by the gradient's norm, even when that is 0."""

import numpy as np


def minimize_on(f, grad, project, x0, D, L, T):
    xs = [x0]
    for _ in range(T):
        g = grad(xs[-1])
        xs.append(project(xs[-1] - D / np.sqrt(T) * g / np.linalg.norm(g)))
    return np.mean(xs, axis=0)
