"""Multiplies by X and not by its transpose."""

import numpy as np


def risk_gradient(w, X, y, loss):
    s = X @ w
    if loss == "squared":
        return 2 * X @ (s - y)
    return X @ (-y / (1 + np.exp(y * s)))
