"""Compares the steepest sampled slope with L, and returns a NumPy bool."""

import numpy as np


def is_lipschitz(f, L, lo, hi):
    X, Y = np.random.default_rng().uniform(lo, hi, (2, 600, len(lo)))
    changes = np.array([f(x) - f(y) for x, y in zip(X, Y)])
    return np.max(np.abs(changes) / np.linalg.norm(X - Y, axis=1)) <= L + 1e-4
