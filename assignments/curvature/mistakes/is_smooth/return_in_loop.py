"""Answers after the first pair."""

import numpy as np


def is_smooth(grad, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        if np.linalg.norm(grad(x) - grad(y)) > L * np.linalg.norm(x - y) + 1e-8:
            return False
        return True
