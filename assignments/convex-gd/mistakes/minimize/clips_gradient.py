"""Clips the gradient to unit norm but still divides the step by L."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T):
        g = grad(xs[-1])
        xs.append(xs[-1] - B / (L * np.sqrt(T)) * g / max(1.0, np.linalg.norm(g)))
    return np.mean(xs, axis=0)
