"""Machine epsilon is far below the round-off in the eigenvalues of a large matrix."""

import numpy as np


def is_psd(H):
    return bool(np.linalg.eigvalsh(H)[0] >= -np.finfo(float).eps)
