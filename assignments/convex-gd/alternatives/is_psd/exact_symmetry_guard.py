"""Rejects any matrix that is not symmetric bit for bit, which the contract never supplies."""

import numpy as np


def is_psd(H):
    if not np.array_equal(H, H.T):
        return False
    return np.linalg.eigvalsh(H).min() >= -1e-8
