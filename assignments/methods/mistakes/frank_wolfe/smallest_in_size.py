"""Takes the entry that is smallest in size."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    x, xs = x0, [x0]
    for t in range(T):
        g = grad(x)
        i = np.argmin(np.abs(g))
        corner = -radius * np.sign(g[i]) * np.eye(len(g))[i]
        x = x + 2 / (t + 2) * (corner - x)
        xs.append(x)
    return np.array(xs)
