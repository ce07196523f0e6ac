"""Rescales to the unit cube, which fails for a side of no length."""

import numpy as np


def project_box(x, lo, hi):
    return lo + (hi - lo) * np.clip((x - lo) / (hi - lo), 0, 1)
