"""Non-negative leading minors do not imply semidefiniteness."""

import numpy as np


def is_psd(H):
    return all(np.linalg.det(H[:k, :k]) >= -1e-8 for k in range(1, len(H) + 1))
