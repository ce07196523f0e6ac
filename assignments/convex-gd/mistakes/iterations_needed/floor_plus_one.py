"""Adds one even where the bound is met exactly."""

import numpy as np


def iterations_needed(B, L, eps):
    return int(np.floor((L * B / eps) ** 2)) + 1
