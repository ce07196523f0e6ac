"""Adds up in plain Python."""

import math


def tangent(f, grad, w, u):
    return f(list(w)) + math.fsum(s * (b - a) for s, a, b in zip(grad(list(w)), w, u))
