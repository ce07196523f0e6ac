"""Minimises over x."""

import numpy as np


def partial_min(Q, k):
    A, B, C = Q[:k, :k], Q[:k, k:], Q[k:, k:]
    S = C - B.T @ np.linalg.pinv(A) @ B
    return S, np.linalg.eigvalsh(Q)[0] >= -1e-8
