"""Uses the loosest absolute and relative tolerances together."""

import numpy as np


def is_smooth(grad, L, lo, hi):
    for _ in range(500):
        x, y = np.random.uniform(lo, hi, (2, len(lo)))
        change, allowed = np.linalg.norm(grad(x) - grad(y)), L * np.linalg.norm(x - y)
        if change > allowed and not np.isclose(change, allowed, rtol=1e-4, atol=1e-4):
            return False
    return True
