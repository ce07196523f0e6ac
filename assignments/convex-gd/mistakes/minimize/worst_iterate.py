"""Returns the iterate with the greatest value."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T):
        xs.append(xs[-1] - B / (L * np.sqrt(T)) * grad(xs[-1]))
    return max(xs, key=f)
