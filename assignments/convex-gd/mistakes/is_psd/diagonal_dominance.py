"""Asks for diagonal dominance, which is enough but is not needed."""

import numpy as np


def is_psd(H):
    return (2 * np.diag(H) >= np.abs(H).sum(axis=1) - 1e-8).all()
