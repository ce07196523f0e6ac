"""Projects onto the sphere."""

import numpy as np


def project_ball(x, center, r):
    return center + r * (x - center) / np.linalg.norm(x - center)
