"""Differentiates the mean loss."""

import numpy as np


def risk_gradient(w, X, y, loss):
    s = X @ w
    if loss == "squared":
        return 2 * X.T @ (s - y) / len(y)
    return X.T @ (-y / (1 + np.exp(y * s))) / len(y)
