"""Returns every iterate."""

import numpy as np


def accelerate(grad, x0, L, T):
    x = ahead = x0
    w, xs = 1.0, [x0]
    for _ in range(T):
        x, previous = ahead - grad(ahead) / L, x
        w, old = (1 + (1 + 4 * w**2) ** 0.5) / 2, w
        ahead = x + (old - 1) / w * (x - previous)
        xs.append(x)
    return np.array(xs)
