"""Takes the largest singular value for the eigenvalue."""

import numpy as np
import tumours

smoothness = np.linalg.norm(tumours.A, 2) / (4 * len(tumours.A)) + tumours.RIDGE
