"""The tightest tolerance allowed, with the solver for general matrices."""

import random

import numpy as np


def second_order_witness(hess, lo, hi):
    for _ in range(500):
        x = [random.uniform(a, b) for a, b in zip(lo, hi)]
        values, vectors = np.linalg.eig(hess(x))
        if values.real.min() < -1e-10:
            return [x, vectors[:, values.real.argmin()].real.tolist()]
