"""Squeezes the input, which turns a 1x1 matrix into a scalar and raises."""

import numpy as np


def is_psd(H):
    return bool(np.linalg.eigvalsh(np.squeeze(H))[0] >= -1e-8)
