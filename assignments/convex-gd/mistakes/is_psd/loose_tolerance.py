"""Forgives eigenvalues down to -0.01."""

import numpy as np


def is_psd(H):
    return bool(np.linalg.eigvalsh(H)[0] >= -1e-2)
