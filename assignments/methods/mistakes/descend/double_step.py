"""Uses the step 2 / L."""

import numpy as np


def descend(grad, x0, L, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = x - 2 * grad(x) / L
        xs.append(x)
    return np.array(xs)
