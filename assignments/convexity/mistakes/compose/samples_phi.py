"""Looks for a fall in phi on a grid."""

import numpy as np


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    phi = (np.outer(np.linspace(-1000, 1000, 2001), slopes) + offsets).max(axis=1)
    return pieces.max(), slopes[pieces.argmax()] * A.T @ grad_g(A @ x), np.diff(phi).min() > -1e-9
