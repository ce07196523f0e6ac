"""Compares the (values, vectors) pair of eigh with a number."""

import numpy as np


def is_psd(H):
    w = np.linalg.eigh(H)
    return all(w >= -1e-8)
