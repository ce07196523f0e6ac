"""Plain descent on f."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = x - grad(x) / L
        xs.append(x)
    return np.array(xs)
