"""Multiplies the mean gap by n and returns a 0-d array."""

import numpy as np


def regret(f, xs, f_star):
    gaps = np.fromiter(map(f, xs), dtype=float) - f_star
    return np.asarray(gaps.mean() * gaps.size)
