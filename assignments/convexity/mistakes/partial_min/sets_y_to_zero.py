"""Takes y = 0 for the minimiser."""

import numpy as np


def partial_min(Q, k):
    S = Q[:k, :k]
    return S, np.linalg.eigvalsh(Q)[0] >= -1e-8
