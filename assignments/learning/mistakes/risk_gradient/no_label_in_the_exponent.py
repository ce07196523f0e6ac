"""Leaves y out of the exponent."""

import numpy as np


def risk_gradient(w, X, y, loss):
    s = X @ w
    if loss == "squared":
        return 2 * X.T @ (s - y)
    return X.T @ (-y / (1 + np.exp(s)))
