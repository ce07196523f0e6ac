"""Takes the slope at the far point."""


def tangent(f, grad, w, u):
    return f(w) + grad(u) @ (u - w)
