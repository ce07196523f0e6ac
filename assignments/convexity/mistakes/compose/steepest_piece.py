"""Differentiates the steepest piece, not the highest."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = slopes.argmax()
    return pieces.max(), slopes[k] * A.T @ grad_g(A @ x), slopes.min() >= 0
