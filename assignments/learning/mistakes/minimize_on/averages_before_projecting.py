"""Records each point before it is projected."""

import numpy as np


def minimize_on(f, grad, project, x0, D, L, T):
    x, xs = x0, []
    for _ in range(T):
        xs.append(x - D / (L * np.sqrt(T)) * grad(x))
        x = project(xs[-1])
    return np.mean(xs, axis=0)
