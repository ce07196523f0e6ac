"""Moves from u to w."""


def tangent(f, grad, w, u):
    return f(w) + grad(w) @ (w - u)
