"""Uses the formula for one variable."""


def tangent(f, grad, w, u):
    return f(w) + grad(w)[0] * (u[0] - w[0])
