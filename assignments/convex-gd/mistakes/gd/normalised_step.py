"""Steps a distance eta along the unit gradient."""

import numpy as np


def gd(grad, x0, eta, T):
    rows = [x0]
    for _ in range(T):
        g = grad(rows[-1])
        rows.append(rows[-1] - eta * g / (np.linalg.norm(g) + 1e-12))
    return np.array(rows)
