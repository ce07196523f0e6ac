"""Uses the least tolerance and the fewest pairs allowed, and returns 0 or 1."""

import math

import numpy as np


def is_smooth(grad, L, lo, hi):
    pairs = np.random.uniform(lo, hi, (500, 2, len(lo))).tolist()
    return int(all(math.dist(grad(x), grad(y)) <= L * math.dist(x, y) + 1e-10 for x, y in pairs))
