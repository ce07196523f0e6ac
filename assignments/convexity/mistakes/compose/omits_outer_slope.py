"""Leaves phi out of the chain rule."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    return pieces.max(), A.T @ grad_g(A @ x), slopes.min() >= 0
