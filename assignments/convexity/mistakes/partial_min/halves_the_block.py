"""Halves the mixed block."""

import numpy as np


def partial_min(Q, k):
    A, B, C = Q[:k, :k], Q[:k, k:] / 2, Q[k:, k:]
    S = A - B @ np.linalg.inv(C) @ B.T
    return S, np.linalg.eigvalsh(Q)[0] >= -1e-8
