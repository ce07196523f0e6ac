"""Compares the distance with the square of r."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r**2:
        return x
    return center + r * (x - center) / distance
