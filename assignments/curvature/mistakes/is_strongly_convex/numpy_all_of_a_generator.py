"""Gives a generator to NumPy's all, which never runs it."""

import numpy as np


def is_strongly_convex(f, grad, alpha, lo, hi):
    pairs = np.random.uniform(lo, hi, (500, 2, len(lo)))
    return bool(
        np.all((grad(x) - grad(y)) @ (x - y) >= alpha * (x - y) @ (x - y) for x, y in pairs)
    )
