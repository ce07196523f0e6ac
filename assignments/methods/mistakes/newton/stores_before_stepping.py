"""Stores each point before its step, so the start appears twice."""

import numpy as np


def newton(grad, hess, x0, T):
    x, xs = x0, [x0]
    for _ in range(T):
        xs.append(x)
        x = x - np.linalg.solve(hess(x), grad(x))
    return np.array(xs)
