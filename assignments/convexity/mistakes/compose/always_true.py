"""Takes a maximum of lines to be non-decreasing."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces[k], slopes[k] * A.T @ grad_g(A @ x), True
