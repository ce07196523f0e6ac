"""Leaves out the linear term."""

import numpy as np


def quadratic_bounds(f, grad, x, y, alpha, L):
    tangent, bend = f(x), np.sum((y - x) ** 2) / 2
    return tangent + alpha * bend, tangent + L * bend
