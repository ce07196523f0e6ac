"""Adds up the slopes."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces[k], slopes.sum() * A.T @ grad_g(A @ x), slopes.min() >= 0
