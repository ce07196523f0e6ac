"""Takes the Frobenius norm, which adds up all the eigenvalues."""

import numpy as np
import tumours

smoothness = np.linalg.norm(tumours.A) ** 2 / (4 * len(tumours.A)) + tumours.RIDGE
