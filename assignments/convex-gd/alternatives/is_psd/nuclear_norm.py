"""Compares the sum of singular values with the trace; no eigenvalue is computed."""

import numpy as np


def is_psd(H):
    return np.linalg.svd(H, compute_uv=False).sum() - np.trace(H) < 1e-6
