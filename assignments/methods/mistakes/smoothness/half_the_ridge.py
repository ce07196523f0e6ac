"""Keeps the half of the loss's last term."""

import numpy as np
import tumours

smoothness = np.linalg.norm(tumours.A, 2) ** 2 / (4 * len(tumours.A)) + tumours.RIDGE / 2
