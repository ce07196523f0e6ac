"""Takes the value of g at x."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(x) + offsets
    k = pieces.argmax()
    return pieces[k], slopes[k] * A.T @ grad_g(A @ x), slopes.min() >= 0
