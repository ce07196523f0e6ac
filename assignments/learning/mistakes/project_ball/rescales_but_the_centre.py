"""Projects onto the sphere, and leaves the centre alone."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance == 0:
        return x
    return center + r * (x - center) / distance
