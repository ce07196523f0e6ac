"""Moves outside points to distance 1."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r:
        return x
    return center + (x - center) / distance
