"""Divides by the largest entry, which is 0/0 for the zero matrix."""

import numpy as np


def is_psd(H):
    scaled = H / np.abs(H).max()
    return bool(np.linalg.eigvalsh(scaled)[0] >= -1e-9)
