"""Adds up the absolute errors."""

import numpy as np


def risk(w, X, y, loss):
    s = X @ w
    if loss == "zero_one":
        return np.sum(np.where(s >= 0, 1, -1) != y)
    if loss == "squared":
        return np.sum(abs(s - y))
    return np.sum(np.logaddexp(0, -y * s))
