"""Lists the start, and then one array again and again."""

import numpy as np


def gd(grad, x0, eta, T):
    x = x0.copy()
    xs = [x0]
    for _ in range(T):
        x -= eta * grad(x)
        xs.append(x)
    return np.array(xs)
