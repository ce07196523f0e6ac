"""Leaves the offsets out."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x)
    k = pieces.argmax()
    return pieces[k], slopes[k] * A.T @ grad_g(A @ x), slopes.min() >= 0
