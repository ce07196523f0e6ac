"""Counts negative margins, so that a score of 0 is never wrong."""

import numpy as np


def risk(w, X, y, loss):
    s = X @ w
    if loss == "zero_one":
        return np.sum(y * s < 0)
    if loss == "squared":
        return np.sum((s - y) ** 2)
    return np.sum(np.logaddexp(0, -y * s))
