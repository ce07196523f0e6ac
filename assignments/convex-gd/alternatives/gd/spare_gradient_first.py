"""Spends its spare gradient call at the start, so x0 is queried twice."""

import numpy as np


def gd(grad, x0, eta, T):
    assert grad(x0).shape == x0.shape
    out = np.tile(x0, (T + 1, 1))
    for t in range(1, T + 1):
        out[t] = out[t - 1] - eta * grad(out[t - 1])
    return out
