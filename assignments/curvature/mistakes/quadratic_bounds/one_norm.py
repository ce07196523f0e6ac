"""Squares the 1-norm."""

import numpy as np


def quadratic_bounds(f, grad, x, y, alpha, L):
    tangent, bend = f(x) + grad(x) @ (y - x), np.sum(abs(y - x)) ** 2 / 2
    return tangent + alpha * bend, tangent + L * bend
