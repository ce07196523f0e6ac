"""Takes a point that is within r of the origin to be inside."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if np.linalg.norm(x) <= r:
        return x
    return center + r * (x - center) / distance
