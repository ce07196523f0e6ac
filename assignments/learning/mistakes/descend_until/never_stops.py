"""Leaves out the test."""


def descend_until(grad, x0, eta, tol, max_steps):
    x = x0
    for _ in range(max_steps):
        g = grad(x)
        x = x - eta * g
    return x, max_steps
