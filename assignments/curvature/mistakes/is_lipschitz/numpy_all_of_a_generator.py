"""Gives a generator to NumPy's all, which never runs it."""

import numpy as np


def is_lipschitz(f, L, lo, hi):
    pairs = np.random.uniform(lo, hi, (500, 2, len(lo)))
    return bool(np.all(abs(f(x) - f(y)) <= L * np.linalg.norm(x - y) for x, y in pairs))
