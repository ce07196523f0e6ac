"""Tests the sum of the entries."""


def descend_until(grad, x0, eta, tol, max_steps):
    x = x0
    for t in range(max_steps):
        g = grad(x)
        if abs(g.sum()) <= tol:
            return x, t
        x = x - eta * g
    return x, max_steps
