"""Uses spectral norms only: L I - H has the norm L - alpha."""

import numpy as np


def hessian_constants(hess, xs):
    hessians = np.array([hess(x) for x in xs])
    L = np.linalg.norm(hessians, 2, axis=(1, 2)).max()
    spread = np.linalg.norm(L * np.eye(xs.shape[1]) - hessians, 2, axis=(1, 2)).max()
    return np.array([L - spread, L])
