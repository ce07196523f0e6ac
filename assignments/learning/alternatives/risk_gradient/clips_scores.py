"""Clips the scores at 30, which moves no derivative by more than 1e-13."""

import numpy as np


def risk_gradient(w, X, y, loss):
    s = X @ w
    if loss == "squared":
        return 2 * X.T @ (s - y)
    return X.T @ (1 / (1 + np.exp(-np.clip(s, -30, 30))) - (y > 0))
