"""Takes the gradient of g at x."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces.max(), slopes[k] * A.T @ grad_g(x), slopes.min() >= 0
