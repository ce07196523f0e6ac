"""Subtracts 1e-9 before the ceiling to absorb round-off and returns a NumPy integer."""

import math

import numpy as np


def iterations_needed(radius, lipschitz, accuracy):
    return np.int64(max(1, math.ceil((radius / accuracy * lipschitz) ** 2 - 1e-9)))
