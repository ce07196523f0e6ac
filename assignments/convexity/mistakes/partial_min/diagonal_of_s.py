"""Tests the diagonal of S."""

import numpy as np


def partial_min(Q, k):
    A, B, C = Q[:k, :k], Q[:k, k:], Q[k:, k:]
    S = A - B @ np.linalg.inv(C) @ B.T
    return S, np.diag(S).min() >= -1e-8
