"""Eliminates, and passes over a zero pivot whatever the rest of its row holds."""

import numpy as np


def is_psd(H):
    for i in range(len(H)):
        if H[i, i] < -1e-8:
            return False
        if H[i, i] > 1e-8:
            H = H - np.outer(H[i], H[i]) / H[i, i]
    return True
