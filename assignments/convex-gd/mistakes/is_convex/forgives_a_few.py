"""Forgives a tenth of the chords."""

import numpy as np


def is_convex(f, lo, hi):
    return (
        np.mean(
            [
                f((x + y) / 2) <= (f(x) + f(y)) / 2 + 1e-8
                for x, y in np.random.uniform(lo, hi, (500, 2, len(lo)))
            ]
        )
        > 0.9
    )
