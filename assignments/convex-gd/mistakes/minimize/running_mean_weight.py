"""Updates the running mean with weight 1/T instead of 1/t, so x0 keeps a third of the weight."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    eta = B / (L * np.sqrt(T))
    x = mean = x0
    for _ in range(T):
        x = x - eta * grad(x)
        mean = mean + (x - mean) / T
    return mean
