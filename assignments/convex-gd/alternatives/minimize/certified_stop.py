"""Stops once the gradient certifies the bound."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        g = grad(x)
        if g @ (x - x0) + B * np.linalg.norm(g) <= L * B / T**0.5:
            return x
        xs.append(x - B / L / T**0.5 * g)
    return np.mean(xs[1:], 0)
