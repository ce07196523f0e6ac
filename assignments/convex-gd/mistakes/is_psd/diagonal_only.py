"""Looks only at the diagonal."""

import numpy as np


def is_psd(H):
    return bool((np.diag(H) >= 0).all())
