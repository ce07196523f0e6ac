"""Asks for slopes above zero."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces.max(), slopes[k] * A.T @ grad_g(A @ x), slopes.min() > 0
