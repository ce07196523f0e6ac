"""Leaves out the value at x."""

import numpy as np


def quadratic_bounds(f, grad, x, y, alpha, L):
    tangent, bend = grad(x) @ (y - x), np.sum((y - x) ** 2) / 2
    return tangent + alpha * bend, tangent + L * bend
