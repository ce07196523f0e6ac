"""Moves x towards the centre by its distance from the surface."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r:
        return x
    return x - (1 - r / distance) * (x - center)
