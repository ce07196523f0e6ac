"""Projects onto the ball around the origin."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x)
    if distance <= r:
        return x
    return r * x / distance
