"""Multiplies the gradient by u itself."""


def tangent(f, grad, w, u):
    return f(w) + grad(w) @ u
