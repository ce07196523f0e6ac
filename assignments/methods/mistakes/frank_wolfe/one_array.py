"""Changes one array in place, and lists it again and again."""

import numpy as np


def frank_wolfe(grad, x0, radius, T):
    x = x0.copy()
    xs = [x]
    for t in range(T):
        g = grad(x)
        i = np.argmax(np.abs(g))
        corner = -radius * np.sign(g[i]) * np.eye(len(g))[i]
        x += 2 / (t + 2) * (corner - x)
        xs.append(x)
    return np.array(xs)
