"""Recurses on Schur complements, calling itself by its public name."""

import numpy as np


def is_psd(H, shift=1e-6):
    if len(H) == 0:
        return True
    M = H + shift * np.eye(len(H))
    if M[0, 0] <= 0:
        return False
    column = M[1:, 0] / np.sqrt(M[0, 0])
    return is_psd(M[1:, 1:] - np.outer(column, column), 0.0)
