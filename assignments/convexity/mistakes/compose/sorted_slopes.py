"""Asks that the slopes never decrease."""

import numpy as np


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces[k], slopes[k] * A.T @ grad_g(A @ x), (np.diff(slopes) >= 0).all()
