"""Compares squares, and divides by one too."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r:
        return x
    return center + r * (x - center) / distance**2
