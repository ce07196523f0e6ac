"""Takes the middle one of the three numbers in each coordinate."""

import numpy as np


def project_box(x, lo, hi):
    return np.median([x, lo, hi], axis=0)
