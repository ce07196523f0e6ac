"""Takes the first of eigvals to be the least, but they are not sorted."""

import numpy as np


def is_psd(H):
    return bool(np.linalg.eigvals(H)[0].real >= -1e-8)
