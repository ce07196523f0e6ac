"""Re-evaluates f at the best point on every step; repeats at one point are free."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    x = best = x0
    for _ in range(T):
        x = x - B / (L * np.sqrt(T)) * grad(x)
        if f(x) < f(best):
            best = x
    return best
