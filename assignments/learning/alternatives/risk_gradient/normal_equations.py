"""Expands the square, writes the sigmoid with tanh and returns lists."""

import numpy as np


def risk_gradient(w, X, y, loss):
    s = X @ w
    if loss == "squared":
        return list(2 * (X.T @ X @ w - X.T @ y))
    return list((np.tanh(s / 2) - y) @ X / 2)
