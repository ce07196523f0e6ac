"""Adds a tiny number to the denominator."""

import numpy as np


def project_ball(x, center, r):
    return center + (x - center) * min(1, r / (np.linalg.norm(x - center) + 1e-12))
