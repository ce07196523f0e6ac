"""Each step starts from x0."""

import numpy as np


def gd(grad, x0, eta, T):
    x = x0
    out = [x0]
    for _ in range(T):
        x = x0 - eta * grad(x)
        out.append(x)
    return np.array(out)
