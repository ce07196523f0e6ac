"""Starts from the value at the far point."""


def tangent(f, grad, w, u):
    return f(u) + grad(w) @ (u - w)
