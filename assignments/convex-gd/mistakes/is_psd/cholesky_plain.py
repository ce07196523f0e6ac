"""Cholesky with no shift fails on singular PSD matrices."""

import numpy as np


def is_psd(H):
    try:
        np.linalg.cholesky(H)
        return True
    except np.linalg.LinAlgError:
        return False
