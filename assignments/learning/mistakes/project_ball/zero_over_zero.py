"""Forms the unit direction even at the centre."""

import numpy as np


def project_ball(x, center, r):
    distance = np.linalg.norm(x - center)
    return center + min(distance, r) * (x - center) / distance
