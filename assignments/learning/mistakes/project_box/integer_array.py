"""Stores its answer in an array of ints."""

import numpy as np


def project_box(x, lo, hi):
    return np.clip(x, lo, hi).astype(int)
