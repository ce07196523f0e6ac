"""Tests convexity in x and in y separately."""

import numpy as np


def partial_min(Q, k):
    S = Q[:k, :k] - Q[:k, k:] @ np.linalg.solve(Q[k:, k:], Q[k:, :k])
    return S, all(np.linalg.eigvalsh(block)[0] >= -1e-8 for block in (Q[:k, :k], Q[k:, k:]))
