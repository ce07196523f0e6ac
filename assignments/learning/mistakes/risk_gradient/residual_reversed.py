"""Subtracts the scores from the labels."""

import numpy as np


def risk_gradient(w, X, y, loss):
    s = X @ w
    if loss == "squared":
        return 2 * X.T @ (y - s)
    return X.T @ (-y / (1 + np.exp(y * s)))
