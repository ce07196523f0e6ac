"""Short-cuts on a negative diagonal, then shifts a copy in place and tests strictly."""

import numpy as np


def is_psd(hessian: np.ndarray) -> bool:
    if np.diag(hessian).min() < -1e-5:
        return False
    work = hessian.copy()
    work[np.diag_indices_from(work)] += 1e-5
    return not np.any(np.linalg.eigvalsh(work) <= 0)
