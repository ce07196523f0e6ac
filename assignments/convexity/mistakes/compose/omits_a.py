"""Leaves A out of the chain rule."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces.max(), slopes[k] * grad_g(A @ x), slopes.min() >= 0
