"""Uses the least tolerance and the fewest pairs allowed, on lists."""

import math
import random


def is_lipschitz(f, L, lo, hi):
    for _ in range(500):
        x, y = ([random.uniform(a, b) for a, b in zip(lo, hi)] for _ in range(2))
        if abs(f(x) - f(y)) > L * math.dist(x, y) + 1e-10:
            return False
    return True
