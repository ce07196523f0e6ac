"""Does not add the centre back."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r:
        return x
    return r * (x - center) / distance
