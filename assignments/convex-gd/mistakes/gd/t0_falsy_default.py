"""Treats T = 0 as missing and substitutes 100 steps."""

import numpy as np


def gd(grad, x0, eta, T=None):
    T = T or 100
    rows = [x0]
    for _ in range(T):
        rows.append(rows[-1] - eta * grad(rows[-1]))
    return np.array(rows)
