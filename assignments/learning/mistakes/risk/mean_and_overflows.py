"""Takes means, and forms the exponential."""

import numpy as np


def risk(w, X, y, loss):
    s = X @ w
    if loss == "zero_one":
        return np.mean(np.where(s >= 0, 1, -1) != y)
    if loss == "squared":
        return np.mean((s - y) ** 2)
    return np.mean(np.log(1 + np.exp(-y * s)))
