"""Solves LB/T <= eps."""

import numpy as np


def iterations_needed(B, L, eps):
    return int(np.ceil(L * B / eps))
