"""Averages, as for functions that are only Lipschitz."""

import numpy as np


def minimize_strong(grad, x0, alpha, L, T):
    xs = [x0]
    for _ in range(T):
        xs.append(xs[-1] - grad(xs[-1]) / L)
    return np.mean(xs, axis=0)
