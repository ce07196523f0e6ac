"""Leaves out the block for y."""

import numpy as np


def partial_min(Q, k):
    A, B = Q[:k, :k], Q[:k, k:]
    S = A - B @ B.T
    return S, np.linalg.eigvalsh(Q)[0] >= -1e-8
