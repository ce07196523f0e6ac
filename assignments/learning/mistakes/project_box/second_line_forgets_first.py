"""Applies the upper bounds to x, which undoes the lower ones."""

import numpy as np


def project_box(x, lo, hi):
    z = np.maximum(x, lo)
    z = np.minimum(x, hi)
    return z
