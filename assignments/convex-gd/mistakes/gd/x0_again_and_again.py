"""Changes x0 in place, and lists it again and again."""

import numpy as np


def gd(grad, x0, eta, T):
    x = x0
    xs = [x]
    for _ in range(T):
        x -= eta * grad(x)
        xs.append(x)
    return np.array(xs)
