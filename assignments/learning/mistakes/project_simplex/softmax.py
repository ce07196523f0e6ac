"""Returns the softmax."""

import numpy as np


def project_simplex(x):
    z = np.exp(x - x.max())
    return z / z.sum()
