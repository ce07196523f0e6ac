"""Leaves the root out of the distance."""

import numpy as np


def project_ball(x, center, r):
    distance = np.sum((x - center) ** 2)
    if distance <= r:
        return x
    return center + r * (x - center) / distance
