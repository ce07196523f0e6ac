"""Rescales x about the origin."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r:
        return x
    return r * x / distance
