"""Compares the scores with the labels."""

import numpy as np


def risk(w, X, y, loss):
    s = X @ w
    if loss == "zero_one":
        return np.sum(s != y)
    if loss == "squared":
        return np.sum((s - y) ** 2)
    return np.sum(np.logaddexp(0, -y * s))
