"""Collects negative eigenvalues in a default list, so one bad matrix spoils all later calls."""

import numpy as np


def is_psd(H, negatives=[]):
    for value in np.linalg.eigvalsh(H):
        if value < -1e-8:
            negatives.append(value)
    return len(negatives) == 0
