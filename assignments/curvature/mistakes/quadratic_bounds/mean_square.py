"""Takes the mean of the squares."""

import numpy as np


def quadratic_bounds(f, grad, x, y, alpha, L):
    tangent, bend = f(x) + grad(x) @ (y - x), np.mean((y - x) ** 2) / 2
    return tangent + alpha * bend, tangent + L * bend
