"""Minimises out the last entry again and again, with the loosest tolerance allowed."""

import numpy as np


def partial_min(Q, k):
    S = Q
    while len(S) > k:
        S = S[:-1, :-1] - np.outer(S[:-1, -1], S[-1, :-1]) / S[-1, -1]
    values = np.linalg.eigvalsh(Q)
    return [S.tolist(), int(values[0] >= -1e-4 - 1e-4 * np.abs(values).max())]
