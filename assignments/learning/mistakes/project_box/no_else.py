"""Fills only the entries that it moves."""

import numpy as np


def project_box(x, lo, hi):
    return np.where(x < lo, lo, np.where(x > hi, hi, 0))
