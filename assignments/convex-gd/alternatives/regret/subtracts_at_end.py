"""Subtracts n times f_star from the total and returns a NumPy scalar."""

import numpy as np


def regret(loss, points, optimum):
    return np.apply_along_axis(loss, 1, points).sum() - len(points) * optimum
