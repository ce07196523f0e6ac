"""Drops the 2 of the square."""

import numpy as np


def risk_gradient(w, X, y, loss):
    s = X @ w
    if loss == "squared":
        return X.T @ (s - y)
    return X.T @ (-y / (1 + np.exp(y * s)))
