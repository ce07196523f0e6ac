"""Tests the determinant, which two negative eigenvalues leave positive."""

import numpy as np


def partial_min(Q, k):
    S = Q[:k, :k] - Q[:k, k:] @ np.linalg.solve(Q[k:, k:], Q[k:, :k])
    return S, np.linalg.det(Q) >= -1e-8
