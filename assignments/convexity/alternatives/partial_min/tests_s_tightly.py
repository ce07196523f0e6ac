"""Inverts the block for y, and tests S with the tightest tolerance allowed."""

import numpy as np


def partial_min(Q, k):
    S = Q[:k, :k] - Q[:k, k:] @ np.linalg.inv(Q[k:, k:]) @ Q[k:, :k]
    return S, np.linalg.eigvals(S).real.min() >= -1e-10
