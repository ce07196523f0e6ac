"""Tries all pairs among the corners and 1,000 random points, and returns the worst."""

import numpy as np


def first_order_witness(f, grad, lo, hi):
    points = np.vstack([lo, hi, np.random.uniform(lo, hi, (1000, len(lo)))])
    values, slopes = np.array([f(p) for p in points]), np.array([grad(p) for p in points])
    excess = (values - (slopes * points).sum(axis=1))[:, None] + slopes @ points.T - values
    i, j = np.unravel_index(excess.argmax(), excess.shape)
    return (points[i], points[j]) if excess[i, j] > 1e-7 else None
