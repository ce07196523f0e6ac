"""Multiplies from the left, and allows for rounding in the slopes."""

import numpy as np


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces.max(), grad_g(A @ x) @ A * slopes[k], np.all(slopes > -1e-4)
