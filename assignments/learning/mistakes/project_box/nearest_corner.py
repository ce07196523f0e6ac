"""Moves every entry to its nearer bound, even one that is between them."""

import numpy as np


def project_box(x, lo, hi):
    return np.where(abs(x - lo) < abs(x - hi), lo, hi)
