"""Guards against divergence by limiting the gradient."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        xs.append(x - eta * np.clip(grad(x), -100, 100))
    return np.array(xs)
