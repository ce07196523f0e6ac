"""Turns the array that grad returned into the next iterate, as (-eta) g + x."""

import numpy as np


def gd(grad, x0, eta, T):
    rows = [x0]
    for _ in range(T):
        g = grad(rows[-1])
        g *= -eta
        g += rows[-1]
        rows.append(g)
    return np.array(rows)
