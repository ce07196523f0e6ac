"""Tests the largest eigenvalue."""

import numpy as np


def is_psd(H):
    return bool(np.linalg.eigvalsh(H)[-1] >= -1e-8)
