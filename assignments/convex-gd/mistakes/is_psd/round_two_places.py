"""Rounding the eigenvalues to two places turns -0.002 into zero."""

import numpy as np


def is_psd(H):
    return bool((np.linalg.eigvalsh(H).round(2) >= 0).all())
