"""Adds what minimising takes away."""

import numpy as np


def partial_min(Q, k):
    S = Q[:k, :k] + Q[:k, k:] @ np.linalg.solve(Q[k:, k:], Q[k:, :k])
    return S, np.linalg.eigvalsh(Q)[0] >= -1e-8
