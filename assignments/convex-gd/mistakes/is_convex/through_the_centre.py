"""Only chords through the centre."""

import numpy as np


def is_convex(f, lo, hi):
    return all(
        f((lo + hi) / 2) <= (f(x) + f(lo + hi - x)) / 2 + 1e-8
        for x in np.random.uniform(lo, hi, (600, len(lo)))
    )
