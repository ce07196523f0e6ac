"""Steps against the gradient."""

import numpy as np


def newton(grad, hess, x0, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = x - grad(x)
        xs.append(x)
    return np.array(xs)
