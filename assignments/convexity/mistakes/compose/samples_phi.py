"""Looks for a fall in phi on a grid."""

import numpy as np


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    phi = (np.outer(np.linspace(-10, 10, 201), slopes) + offsets).max(axis=1)
    return pieces[k], slopes[k] * A.T @ grad_g(A @ x), np.diff(phi).min() > -1e-9
