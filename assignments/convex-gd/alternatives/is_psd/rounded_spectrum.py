"""Rounds the eigenvalues to six places instead of naming a tolerance."""

import numpy as np


def is_psd(H):
    return (np.round(np.linalg.eigvalsh(H), 6) >= 0).all()
