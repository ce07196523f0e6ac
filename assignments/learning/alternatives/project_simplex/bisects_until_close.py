"""Bisects until the sum is 1 to eight decimals, with a cap on tries."""

import numpy as np


def project_simplex(x):
    lo, hi = x.min() - 1, x.max()
    for _ in range(100):
        z = np.maximum(x - (lo + hi) / 2, 0)
        if abs(z.sum() - 1) < 1e-8:
            break
        lo, hi = ((lo + hi) / 2, hi) if z.sum() > 1 else (lo, (lo + hi) / 2)
    return z
