"""Follows the direction of x from the origin."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r:
        return x
    return center + r * x / np.linalg.norm(x)
