"""Inverts the block for y entry by entry."""

import numpy as np


def partial_min(Q, k):
    S = Q[:k, :k] - Q[:k, k:] @ (1 / Q[k:, k:]) @ Q[k:, :k]
    return S, np.linalg.eigvalsh(Q)[0] >= -1e-8
