"""Differentiates with respect to the scores."""

import numpy as np


def risk_gradient(w, X, y, loss):
    s = X @ w
    if loss == "squared":
        return 2 * (s - y)
    return -y / (1 + np.exp(y * s))
