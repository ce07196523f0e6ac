"""Gradients for sgd. A failing case prints its own, so none is one that risk_gradient asks for."""

import numpy as np


def log_cosh_gradient(w, X, y):
    X, y = np.atleast_2d(X), np.atleast_1d(y)
    return np.tanh(X @ w - y) @ X


def hinge_gradient(w, X, y):
    X, y = np.atleast_2d(X), np.atleast_1d(y)
    return np.where(y * (X @ w) < 1, -y, 0) @ X
