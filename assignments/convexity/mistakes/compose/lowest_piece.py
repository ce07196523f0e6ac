"""Takes the minimum of the pieces."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmin()
    return pieces[k], slopes[k] * A.T @ grad_g(A @ x), slopes.min() >= 0
