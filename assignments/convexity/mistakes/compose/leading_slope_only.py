"""Checks only the slope of the leading piece."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces.max(), slopes[k] * A.T @ grad_g(A @ x), slopes[k] >= 0
