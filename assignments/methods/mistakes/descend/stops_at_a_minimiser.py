"""Returns fewer rows once the gradient is tiny."""

import numpy as np


def descend(grad, x0, L, T):
    x, xs = x0, [x0]
    for _ in range(T):
        if np.linalg.norm(grad(x)) < 1e-8:
            break
        x = x - grad(x) / L
        xs.append(x)
    return np.array(xs)
