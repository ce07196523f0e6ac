"""Returns the last iterate of fixed-step descent."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    eta = B / (L * np.sqrt(T))
    x = x0
    for _ in range(T):
        x = x - eta * grad(x)
    return x
