"""Unpacks exactly two coordinates."""

import numpy as np


def gd(grad, x0, eta, T):
    a, b = x0
    rows = [(a, b)]
    for _ in range(T):
        da, db = grad(np.array([a, b]))
        a, b = a - eta * da, b - eta * db
        rows.append((a, b))
    return np.array(rows)
