"""Takes the move for the new point."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        xs.append(-eta * grad(x))
    return np.array(xs)
