"""Builds the tables of all changes and all distances."""

import numpy as np


def steepest_slope(f, xs, p):
    values = np.array([f(x) for x in xs])
    distances = np.linalg.norm(xs[:, None] - xs, ord=p, axis=2)
    apart = distances > 1e-4
    return (np.abs(values[:, None] - values)[apart] / distances[apart]).max()
