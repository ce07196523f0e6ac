"""Returns the shifted point if it is inside."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r:
        return x - center
    return center + r * (x - center) / distance
