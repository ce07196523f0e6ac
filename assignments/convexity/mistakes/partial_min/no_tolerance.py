"""Compares the eigenvalues with zero."""

import numpy as np


def partial_min(Q, k):
    S = Q[:k, :k] - Q[:k, k:] @ np.linalg.solve(Q[k:, k:], Q[k:, :k])
    return S, np.linalg.eigvalsh(Q)[0] >= 0
