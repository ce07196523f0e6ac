"""Returns the centre for a point inside."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r:
        return center
    return center + r * (x - center) / distance
