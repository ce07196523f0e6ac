"""Tests for a positive definite matrix."""

import numpy as np


def is_psd(H):
    return bool(np.all(np.linalg.eigvalsh(H) > 0))
