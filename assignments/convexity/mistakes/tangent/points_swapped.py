"""Touches f at u, and evaluates at w."""


def tangent(f, grad, w, u):
    return f(u) + grad(u) @ (w - u)
