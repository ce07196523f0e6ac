"""Tests whether f is Lipschitz."""

import numpy as np


def is_smooth(grad, L, lo, hi):
    for _ in range(500):
        x = np.random.uniform(lo, hi)
        if np.linalg.norm(grad(x)) > L + 1e-8:
            return False
    return True
