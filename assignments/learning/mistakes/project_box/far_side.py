"""Sends each entry to the other bound."""

import numpy as np


def project_box(x, lo, hi):
    return np.where(x < lo, hi, np.where(x > hi, lo, x))
