"""Returns only the final point."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    x = x0
    for t in range(T):
        g = grad(x)
        i = np.argmax(np.abs(g))
        corner = -radius * np.sign(g[i]) * np.eye(len(g))[i]
        x = x + 2 / (t + 2) * (corner - x)
    return x
