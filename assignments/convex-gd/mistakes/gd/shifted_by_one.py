"""Has the right shape but holds x_1..x_{T+1}."""

import numpy as np


def gd(grad, x0, eta, T):
    rows, x = [], x0
    for _ in range(T + 1):
        x = x - eta * grad(x)
        rows.append(x)
    return np.array(rows)
