"""Carries the gradient back with A."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces.max(), slopes[k] * A @ grad_g(A @ x), slopes.min() >= 0
