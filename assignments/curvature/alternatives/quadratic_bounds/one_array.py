"""Returns both bounds as one array."""

import numpy as np


def quadratic_bounds(f, grad, x, y, alpha, L):
    return f(x) + np.dot(grad(x), y - x) + 0.5 * np.array([alpha, L]) * np.linalg.norm(x - y) ** 2
