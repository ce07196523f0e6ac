"""Returns whether an eigenvalue is negative."""

import numpy as np


def is_psd(H):
    return bool(np.any(np.linalg.eigvalsh(H) < -1e-8))
