"""A fourth-order formula, with a step far longer than a central difference could take."""

import numpy as np


def numerical_gradient(f, x):
    h = 0.05
    return tuple(
        (8 * (f(x + s) - f(x - s)) - f(x + 2 * s) + f(x - 2 * s)) / (12 * h)
        for s in h * np.eye(len(x))
    )
