"""Stops at the first step that does not lower f, although subgradient steps need not descend."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    x, value = x0, f(x0)
    for _ in range(T):
        y = x - B / (L * np.sqrt(T)) * grad(x)
        new_value = f(y)
        if new_value >= value:
            break
        x, value = y, new_value
    return x
