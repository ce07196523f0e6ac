"""Sylvester's criterion: no principal minor is negative, up to rounding at its own size."""

import itertools

import numpy as np


def is_psd(H):
    H = H / max(np.abs(H).max(), 1e-12)
    for size in range(1, len(H) + 1):
        for rows in itertools.combinations(range(len(H)), size):
            if np.linalg.det(H[np.ix_(rows, rows)]) < -1e-12:
                return False
    return True
