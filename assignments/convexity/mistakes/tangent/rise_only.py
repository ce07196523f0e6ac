"""Leaves out the value at w."""


def tangent(f, grad, w, u):
    return grad(w) @ (u - w)
