"""Guards against divergence by keeping every entry within 1000 of zero."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        xs.append(np.clip(xs[-1] - eta * grad(xs[-1]), -1000, 1000))
    return np.array(xs)
