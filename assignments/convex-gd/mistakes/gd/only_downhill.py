"""Stays put where a step would raise the gradient's norm."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        y = x - eta * grad(x)
        xs.append(x if np.linalg.norm(grad(y)) > np.linalg.norm(grad(x)) else y)
    return np.array(xs)
