"""Uses the tightest tolerance allowed, on the eigenvalues of a general matrix."""

import numpy as np


def is_psd(H):
    return bool((np.linalg.eigvals(H).real >= -1e-12).all())
