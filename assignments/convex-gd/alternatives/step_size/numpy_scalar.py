"""Returns a NumPy scalar."""

import numpy as np


def step_size(B, L, T):
    return B / (L * np.sqrt(T))
