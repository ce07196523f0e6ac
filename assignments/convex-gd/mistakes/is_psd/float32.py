"""Casts to float32, whose round-off exceeds the tolerance."""

import numpy as np


def is_psd(H):
    return bool(np.linalg.eigvalsh(np.asarray(H, dtype=np.float32))[0] >= -1e-6)
