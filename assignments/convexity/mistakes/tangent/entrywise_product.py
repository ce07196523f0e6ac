"""Multiplies entry by entry, and never adds up."""


def tangent(f, grad, w, u):
    return f(w) + grad(w) * (u - w)
