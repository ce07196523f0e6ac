"""Never adds the centre back, inside or out."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    if distance <= r:
        return x - center
    return r * (x - center) / distance
