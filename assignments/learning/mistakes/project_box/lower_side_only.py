"""Enforces only the lower bounds."""

import numpy as np


def project_box(x, lo, hi):
    return np.maximum(x, lo)
