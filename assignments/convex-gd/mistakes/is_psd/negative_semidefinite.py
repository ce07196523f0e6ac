"""Compares the wrong way round."""

import numpy as np


def is_psd(H):
    return bool(np.all(np.linalg.eigvalsh(H) <= 1e-8))
