"""Moves x by r towards the centre."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r:
        return x
    return x - r * (x - center) / distance
