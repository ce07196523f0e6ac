"""Takes the logistic loss as linear beyond 30, and overflows in the unused branch."""

import numpy as np


def risk(w, X, y, loss):
    s = X @ w
    if loss == "zero_one":
        return np.count_nonzero((s < 0) == (y > 0))
    if loss == "squared":
        return np.array(np.linalg.norm(s - y) ** 2)
    return np.where(y * s < -30, -y * s, np.log(1 + np.exp(-y * s))).sum()
