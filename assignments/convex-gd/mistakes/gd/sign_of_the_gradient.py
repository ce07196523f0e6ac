"""Uses only the signs of the gradient."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        xs.append(x - eta * np.sign(grad(x)))
    return np.array(xs)
