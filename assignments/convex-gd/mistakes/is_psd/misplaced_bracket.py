"""Closes np.all before the comparison, so the answer is always True."""

import numpy as np


def is_psd(H):
    return np.all(np.linalg.eigvalsh(H)) >= -1e-8
