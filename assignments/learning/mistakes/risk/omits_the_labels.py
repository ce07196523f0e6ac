"""Leaves y out of the exponent."""

import numpy as np


def risk(w, X, y, loss):
    s = X @ w
    if loss == "zero_one":
        return np.sum(np.where(s >= 0, 1, -1) != y)
    if loss == "squared":
        return np.sum((s - y) ** 2)
    return np.sum(np.logaddexp(0, -s))
