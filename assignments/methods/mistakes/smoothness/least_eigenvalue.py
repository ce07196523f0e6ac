"""Takes the first of the sorted eigenvalues."""

import numpy as np
import tumours

smoothness = np.linalg.eigvalsh(tumours.hessian(np.zeros(10)))[0]
