"""Updates one private buffer in place and passes that same object to grad every time."""

import numpy as np


def gd(grad, x0, eta, T):
    x = x0.copy()
    rows = [x.copy()]
    for _ in range(T):
        x -= eta * grad(x)
        rows.append(x.copy())
    return np.array(rows)
