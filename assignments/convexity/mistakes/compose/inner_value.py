"""Returns the value of g."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return g(A @ x), slopes[k] * A.T @ grad_g(A @ x), slopes.min() >= 0
