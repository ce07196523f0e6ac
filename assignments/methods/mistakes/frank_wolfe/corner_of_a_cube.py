"""Sets every entry to plus or minus the radius."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    x, xs = x0, [x0]
    for t in range(T):
        g = grad(x)
        corner = -radius * np.sign(g)
        x = x + 2 / (t + 2) * (corner - x)
        xs.append(x)
    return np.array(xs)
