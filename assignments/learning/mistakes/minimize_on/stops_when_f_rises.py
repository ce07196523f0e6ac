"""Stops at the first step that does not lower f."""

import numpy as np


def minimize_on(f, grad, project, x0, D, L, T):
    x = x0
    for _ in range(T):
        following = project(x - D / (L * np.sqrt(T)) * grad(x))
        if f(following) >= f(x):
            break
        x = following
    return x
