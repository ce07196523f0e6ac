"""Checks every 2x2 principal block and nothing larger."""

import numpy as np


def is_psd(H):
    d = len(H)
    for i in range(d):
        if H[i, i] < -1e-8:
            return False
        for j in range(i):
            if np.linalg.eigvalsh(H[np.ix_([i, j], [i, j])])[0] < -1e-8:
                return False
    return True
