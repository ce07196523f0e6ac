"""Tests only the sum of the eigenvalues."""

import numpy as np


def is_psd(H):
    return bool(np.linalg.eigvalsh(H).sum() >= -1e-8)
