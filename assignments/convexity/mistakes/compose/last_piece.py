"""Uses the slope at which its loop ended."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces[k], slopes[-1] * A.T @ grad_g(A @ x), slopes.min() >= 0
