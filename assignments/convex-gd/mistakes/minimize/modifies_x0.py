"""Returns a good point but walks the caller's x0 in place."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    total = np.zeros_like(x0)
    for _ in range(T):
        total += x0
        x0 -= B / (L * np.sqrt(T)) * grad(x0)
    return total / T
