"""Inverts the Hessian entry by entry."""

import numpy as np


def newton(grad, hess, x0, T):
    x, xs = x0, [x0]
    for _ in range(T):
        x = x - hess(x) ** -1 @ grad(x)
        xs.append(x)
    return np.array(xs)
