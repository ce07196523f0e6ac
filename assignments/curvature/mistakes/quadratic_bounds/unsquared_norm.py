"""Leaves the distance unsquared."""

import numpy as np


def quadratic_bounds(f, grad, x, y, alpha, L):
    tangent, bend = f(x) + grad(x) @ (y - x), np.linalg.norm(y - x) / 2
    return tangent + alpha * bend, tangent + L * bend
