"""Shrinks the step like 1/sqrt(t) although it should be constant."""

import numpy as np


def gd(grad, x0, eta, T):
    rows = [x0]
    for t in range(1, T + 1):
        rows.append(rows[-1] - eta / np.sqrt(t) * grad(rows[-1]))
    return np.array(rows)
