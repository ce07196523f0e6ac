"""Uses the least lo and the greatest hi."""

import numpy as np


def project_box(x, lo, hi):
    return np.clip(x, lo.min(), hi.max())
