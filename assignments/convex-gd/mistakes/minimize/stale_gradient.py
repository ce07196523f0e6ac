"""Takes the gradient once, before the loop."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    step = B / (L * np.sqrt(T)) * grad(x0)
    return np.mean([x0 - t * step for t in range(T)], axis=0)
