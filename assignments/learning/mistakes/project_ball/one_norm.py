"""Measures distance in the 1-norm."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center, 1)
    if distance <= r:
        return x
    return center + r * (x - center) / distance
