"""Swaps the minimum and the maximum."""

import numpy as np


def project_box(x, lo, hi):
    return np.maximum(np.minimum(x, lo), hi)
