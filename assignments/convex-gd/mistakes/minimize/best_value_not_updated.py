"""Never updates the best value, so returns the last iterate that beats x0."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    x = best = x0
    best_value = f(x0)
    for _ in range(T):
        x = x - B / (L * np.sqrt(T)) * grad(x)
        if f(x) < best_value:
            best = x
    return best
