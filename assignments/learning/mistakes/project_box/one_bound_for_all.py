"""Uses the first coordinate's bounds for all of them."""

import numpy as np


def project_box(x, lo, hi):
    return np.clip(x, lo[0], hi[0])
