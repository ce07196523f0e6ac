"""Is content with one slope that is not negative."""


def compose(slopes, offsets, g, grad_g, A, x):
    pieces = slopes * g(A @ x) + offsets
    k = pieces.argmax()
    return pieces[k], slopes[k] * A.T @ grad_g(A @ x), (slopes >= 0).any()
