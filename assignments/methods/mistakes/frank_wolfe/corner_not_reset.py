"""Never clears the corner's earlier entries."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    x, xs = x0, [x0]
    corner = np.zeros(len(x0))
    for t in range(T):
        g = grad(x)
        i = np.argmax(np.abs(g))
        corner[i] = -radius * np.sign(g[i])
        x = x + 2 / (t + 2) * (corner - x)
        xs.append(x)
    return np.array(xs)
