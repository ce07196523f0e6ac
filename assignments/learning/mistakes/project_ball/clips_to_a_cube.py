"""Limits each coordinate separately."""

import numpy as np


def project_ball(x, center, r):
    return np.clip(x, center - r, center + r)
