"""Takes 1e-5 times the top eigenvalue as its tolerance, which the contract allows."""

import numpy as np


def is_psd(H):
    w = np.linalg.eigvalsh(H)
    return bool(w[0] >= -1e-5 * max(1.0, abs(w[-1])))
