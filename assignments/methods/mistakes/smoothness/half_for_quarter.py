"""Bounds p(1 - p) by 1/2."""

import numpy as np
import tumours

smoothness = np.linalg.norm(tumours.A, 2) ** 2 / (2 * len(tumours.A)) + tumours.RIDGE
