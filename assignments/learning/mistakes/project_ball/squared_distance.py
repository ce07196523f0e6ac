"""Compares the squared distance with r."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance**2 <= r:
        return x
    return center + r * (x - center) / distance
