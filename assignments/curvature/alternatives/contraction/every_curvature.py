"""Steps on many parabolas, and returns a NumPy scalar."""

import numpy as np


def contraction(alpha, L, eta):
    return np.abs(1 - eta * np.linspace(alpha, L, 101)).max()
