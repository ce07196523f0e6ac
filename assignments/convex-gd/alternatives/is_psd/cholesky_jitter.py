"""Attempts a Cholesky factorisation after a small diagonal shift."""

import numpy as np


def is_psd(H):
    try:
        np.linalg.cholesky(H + 1e-7 * np.eye(len(H)))
    except np.linalg.LinAlgError:
        return False
    return True
