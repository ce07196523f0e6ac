"""Compares with zero exactly, so round-off rejects singular PSD matrices."""

import numpy as np


def is_psd(H):
    return bool(np.all(np.linalg.eigvalsh(H) >= 0))
