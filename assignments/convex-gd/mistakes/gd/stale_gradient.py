"""Takes the gradient once, before the loop."""

import numpy as np


def gd(grad, x0, eta, T):
    g = grad(x0)
    return np.array([x0 - t * eta * g for t in range(T + 1)])
