"""Divides by the gradient norm unguarded, giving nan at an exact minimiser."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T):
        g = grad(xs[-1])
        xs.append(xs[-1] - B / np.sqrt(T) * g / np.linalg.norm(g))
    return xs[np.argmin([f(x) for x in xs])]
