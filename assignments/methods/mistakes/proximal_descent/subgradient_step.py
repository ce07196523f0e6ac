"""Takes a subgradient step on the whole objective."""

import numpy as np


def proximal_descent(grad, x0, L, weight, T):
    x, xs = x0, [x0]
    for _ in range(T):
        v = x - grad(x) / L
        x = v - weight / L * np.sign(x)
        xs.append(x)
    return np.array(xs)
